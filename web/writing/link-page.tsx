// The page of a personal link, whose secret is the URL's fragment.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAction } from "../shared/use-action.js";
import { WritingApi } from "./api.js";
import { Message } from "./message.js";
import { StudentDataView } from "./student-data.js";
import { WorkPage } from "./work-page.js";

const STORAGE_KEY = "keywitness-link";

/** Moves the secret from the address bar, where a neighbour could read it, to this tab's storage if that is allowed. */
function takeSecret(): string {
  const secret = location.hash.slice(1);
  try {
    if (secret) sessionStorage.setItem(STORAGE_KEY, secret);
    history.replaceState(history.state, "", location.pathname);
    return sessionStorage.getItem(STORAGE_KEY) ?? "";
  } catch {
    return secret;
  }
}

export function LinkPage(): JSX.Element {
  const [api] = useState(() => new WritingApi(takeSecret()));
  const [purpose, setPurpose] = useState<string>();
  const { error, run } = useAction(async () => setPurpose((await api.call<{ purpose: string }>("purpose")).purpose));
  useEffect(() => run(), []);
  // Opening another link in this tab changes only the fragment.
  useEffect(() => addEventListener("hashchange", () => location.reload()), []);
  if (error) return <Message title="Keywitness can't open this" text={error.message} />;
  if (!purpose) return <p role="status">Opening Keywitness…</p>;
  if (purpose === "WRITE") return <WorkPage api={api} />;
  return (
    <>
      <h1>Your data in Keywitness</h1>
      <StudentDataView api={api} />
    </>
  );
}
