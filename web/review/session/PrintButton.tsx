import type { VNode } from "preact";
import { useAction } from "../../shared/use-action.js";
import { ActionButton } from "../components/ActionButton.js";

const POLL_INTERVAL_MS = 100;

/** Waits for every part of the report. print.css withholds a report that the browser's own command prints too early. */
async function printWhenLoaded(): Promise<void> {
  const route = location.hash;
  while (document.querySelector("main .loading")) await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
  if (location.hash !== route) return;
  if (document.querySelector("main .load-error"))
    throw new Error("Part of the report couldn't be loaded. Try that part again, then print.");
  print();
}

export function PrintButton(): VNode {
  const action = useAction(printWhenLoaded);
  return <ActionButton action={action}>{action.isBusy ? "Preparing the report…" : "Print report"}</ActionButton>;
}
