import type { LocatedField } from "./field-locator.js";
import type { RecorderOptions, Status } from "./types.js";

const DEFAULT_LABELS: Record<Status, string> = {
  recording: "Your typing in this field is being recorded.",
  waiting: "Your typing in this field is being recorded. It will be sent when the server can be reached.",
  refused: "Your typing in this field is being recorded, but could not be sent.",
  blocked: "Your key presses can't be recorded, only changes to the text. A browser extension may be blocking them.",
  paused: "Your typing is not being recorded.",
  stopped: "Your typing is not being recorded.",
};

const DESCRIBED_BY = "aria-describedby";

export interface Indicator {
  /** Inserts the indicator after `field`, unless it is there already. Without `field`, it stays where it is. */
  attach(field: LocatedField | undefined): void;
  show(status: Status): void;
  remove(): void;
}

/** Creates an element that shows a field's recording status and announces it to screen readers. */
export function createIndicator(id: string, label: RecorderOptions["label"]): Indicator {
  const labels = typeof label === "string" ? { recording: label } : label;
  const container = document.createElement("div");
  const dot = document.createElement("span");
  const textNode = new Text();
  container.id = id;
  container.className = "keywitness-indicator";
  container.setAttribute("role", "status");
  dot.setAttribute("aria-hidden", "true");
  // A strict Content-Security-Policy blocks style elements and attributes, but not the `style` property.
  container.style.cssText = "display:flex;align-items:center;gap:.5em;margin:.4em 0;font-size:.875em";
  dot.style.cssText = "flex:none;width:.6em;height:.6em;border:1px solid;border-radius:50%";
  container.append(dot, textNode);

  let attachedField: LocatedField | undefined;
  const setDescribedBy = (...ids: string[]): void => {
    const element = attachedField?.element;
    // `aria-describedby` can't refer from an editor's iframe to an element outside it.
    if (element?.ownerDocument !== container.ownerDocument) return;
    const existingIds = element.getAttribute(DESCRIBED_BY)?.split(" ") ?? [];
    element.setAttribute(
      DESCRIBED_BY,
      [...existingIds.filter((existingId) => existingId && existingId !== id), ...ids].join(" "),
    );
  };
  const remove = (): void => {
    container.remove();
    setDescribedBy();
  };

  return {
    attach(field) {
      // A page that redraws from its own HTML copies the indicator, and the copy's status would never change.
      if (!container.isConnected) document.getElementById(id)?.replaceWith(container);
      if (!field || (container.isConnected && field.element === attachedField?.element)) return;
      remove();
      attachedField = field;
      // Inside a label, the indicator's text would become part of the field's accessible name.
      (field.anchor.closest("label") ?? field.anchor).after(container);
      setDescribedBy(id);
    },
    show(status) {
      container.dataset.status = status;
      textNode.data = labels?.[status] || DEFAULT_LABELS[status];
      dot.style.background = status === "stopped" || status === "paused" ? "" : "#e5484d";
    },
    remove,
  };
}
