import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

interface Props {
  showLabel: string;
  hideLabel: string;
  children: ComponentChildren;
}

/** Mounts `children` only while it is open, so they send no request until the user asks for them. */
export function Disclosure({ showLabel, hideLabel, children }: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <div class="row">
        <button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? hideLabel : showLabel}
        </button>
      </div>
      {isOpen && children}
    </>
  );
}
