import { type ReactNode, useActionState } from "react";
import { signIn } from "./account.js";

/** Printable ASCII, which is valid in an HTTP header, with any surrounding spaces from a paste. */
const KEY_PATTERN = " *[!-~]+ *";

export function SignIn({ onSignedIn }: { onSignedIn: () => void }): ReactNode {
  const [errorMessage, submitForm, isPending] = useActionState(async (_: string, form: FormData) => {
    try {
      await signIn(String(form.get("key")).trim());
      onSignedIn();
      return "";
    } catch (error) {
      return (error as Error).message;
    }
  }, "");

  return (
    <main className="sign-in">
      <h1>Keywitness playground</h1>
      <p>Sign in to run queries. The demo prints its key when it starts.</p>
      <form action={submitForm}>
        <label htmlFor="key">API key</label>
        <input
          id="key"
          name="key"
          type="password"
          autoComplete="off"
          pattern={KEY_PATTERN}
          title="A key has no spaces or accented letters."
          required
          autoFocus
        />
        <button disabled={isPending}>Sign in</button>
        <p role="alert">{errorMessage}</p>
      </form>
      <p>
        No key? <a href="/?return=playground">Sign in as a member of staff</a>.
      </p>
    </main>
  );
}
