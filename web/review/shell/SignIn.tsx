import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../src/common/limits.js";
import { watchSignIn } from "../../shared/sign-in-watch.js";
import { useAction } from "../../shared/use-action.js";
import { acceptInvitation, loadSignInMethods, signIn, type SignInMethods, signInWithPassword } from "../api/sign-in.js";
import { useLoad } from "../api/use-load.js";
import { checkSignIn } from "../api/viewer.js";
import { ActionForm } from "../components/ActionForm.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { ErrorNotice } from "../components/ErrorNotice.js";
import { Field, Form, readText } from "../components/Form.js";
import { Page } from "../components/Page.js";
import { Brand } from "./Brand.js";

interface Props {
  initialError?: Error;
  onSignedIn(): void;
}

/** The playground sends staff here to sign in. */
const returnsToPlayground = new URLSearchParams(location.search).get("return") === "playground";

export function openPlaygroundIfRequested(): void {
  if (returnsToPlayground) location.replace("/playground/");
}

function buildProviderHref(providerId: number): string {
  return `/sign-in/providers/${providerId}?${new URLSearchParams({ return: `/${location.search}${location.hash}` })}`;
}

function KeyForm({ initialError, onSignedIn }: Props): VNode {
  const [key, setKey] = useState("");
  const action = useAction(() => signIn(key.trim()).then(onSignedIn));
  return (
    <ActionForm action={action}>
      <label class="field">
        Your key
        {/* The input has no `name`, so a native form submission can't put the key in a URL. */}
        <input type="password" required autocomplete="off" onInput={(event) => setKey(event.currentTarget.value)} />
      </label>
      <ErrorNotice error={action.error ?? initialError} />
      <button class="primary" aria-disabled={action.isBusy}>
        Sign in
      </button>
    </ActionForm>
  );
}

function SignInForms({ methods: { providers, hasPasswords }, ...props }: Props & { methods: SignInMethods }): VNode {
  if (providers.length === 0 && !hasPasswords) return <KeyForm {...props} />;
  return (
    <>
      {providers.map(({ id, name }) => (
        <a key={id} class="button" href={buildProviderHref(id)}>
          Sign in with {name}
        </a>
      ))}
      {hasPasswords && (
        <Form
          submitLabel="Sign in with password"
          onSubmit={(form) =>
            signInWithPassword(readText(form, "email"), String(form.get("password"))).then(props.onSignedIn)
          }
        >
          <Field label="Email address" name="email" type="email" autocomplete="username" required />
          <Field label="Password" name="password" type="password" autocomplete="current-password" required />
        </Form>
      )}
      <details open={props.initialError !== undefined}>
        <summary>Sign in with a key</summary>
        <KeyForm {...props} />
      </details>
    </>
  );
}

function SignInLayout({
  title,
  subtitle,
  children,
}: {
  title: string;
  subtitle: string;
  children: ComponentChildren;
}): VNode {
  return (
    <main class="sign-in stack">
      <Brand />
      <div class="card">
        <Page title={title} subtitle={subtitle}>
          {children}
        </Page>
      </div>
    </main>
  );
}

export function Invitation({ secret, onSignedIn }: { secret: string; onSignedIn(): void }): VNode {
  return (
    <SignInLayout
      title="Choose a password"
      subtitle="You have been invited to Keywitness. From now on, you sign in with your email address and this password."
    >
      <Form
        submitLabel="Save and sign in"
        onSubmit={(form) => acceptInvitation(secret, String(form.get("password"))).then(onSignedIn)}
      >
        <Field
          label="New password"
          name="password"
          type="password"
          autocomplete="new-password"
          required
          minLength={LIMITS.passwordLength.min}
          hint={`At least ${LIMITS.passwordLength.min} characters.`}
        />
      </Form>
      <a href="#/">Go to signing in</a>
    </SignInLayout>
  );
}

export function SignIn({ initialError, onSignedIn }: Props): VNode {
  // A key works even if the list of the other methods can't be loaded.
  const methods = useLoad(() => loadSignInMethods().catch(() => ({ providers: [], hasPasswords: false })), []);
  // Follows a sign-in in another tab.
  useLayoutEffect(() => {
    let isMounted = true;
    const stopWatching = watchSignIn(
      () =>
        void checkSignIn(null).then(
          () => isMounted && onSignedIn(),
          () => {},
        ),
    );
    return () => {
      isMounted = false;
      stopWatching();
    };
  }, []);
  return (
    <SignInLayout title="Sign in" subtitle="Review how your students' work was typed.">
      <AsyncContent state={methods} subject="the ways to sign in">
        {(loaded) => <SignInForms methods={loaded} initialError={initialError} onSignedIn={onSignedIn} />}
      </AsyncContent>
      <p class="muted small">No access? Ask whoever runs Keywitness at your institution.</p>
    </SignInLayout>
  );
}
