import type { VNode } from "preact";
import { buildHref } from "../shell/route.js";
import { Page } from "./Page.js";

export function NotFound({ noun }: { noun: string }): VNode {
  return (
    <Page title={`No such ${noun}`}>
      <p>
        The link may be wrong, or the {noun} may have been erased or be closed to you.{" "}
        <a href={buildHref()}>Go to the start</a> and look for it there.
      </p>
    </Page>
  );
}
