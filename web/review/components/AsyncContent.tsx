import type { ComponentChildren, VNode } from "preact";
import { ReloadContext } from "../api/analysis-updates.js";
import type { LoadState } from "../api/use-load.js";
import { ErrorNotice } from "./ErrorNotice.js";

interface Props<Data> {
  state: LoadState<Data>;
  /** A noun phrase, shown as "Loading {subject}…". */
  subject: string;
  children(data: Data): ComponentChildren;
}

export function AsyncContent<Data>({ state, subject, children }: Props<Data>): VNode {
  if (state.error) return <ErrorNotice error={state.error} onRetry={state.reload} />;
  if (state.data === undefined)
    return (
      <p class="loading" role="status">
        Loading {subject}…
      </p>
    );
  return <ReloadContext.Provider value={state.reload}>{children(state.data)}</ReloadContext.Provider>;
}

/** For a page whose title comes from the loaded data. Adds a hidden `h1` while there is no data. */
export function AsyncPage<Data>(props: Props<Data>): VNode {
  return (
    <>
      {props.state.data === undefined && <h1 class="visually-hidden">Keywitness</h1>}
      <AsyncContent {...props} />
    </>
  );
}
