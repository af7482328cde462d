// The intermediate pages of a launch. They store and retrieve the proof that this browser started the login.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LoginPage, ProofPage } from "../../src/protocols/lti/page-data.js";
import { Message } from "./message.js";
import { getValue, putValue } from "./platform-storage.js";
import { postForm } from "./post-form.js";

const LOADING_STATUS = <p role="status">Opening Keywitness…</p>;

/** Returns false if neither a cookie nor the platform's storage can hold the proof. */
async function storeProof({ cookieName, storage, proof }: LoginPage): Promise<boolean> {
  return document.cookie.includes(`${cookieName}=`) || (storage !== null && putValue(storage, proof));
}

export function LoginRedirect({ page }: { page: LoginPage }): JSX.Element {
  const [isStorageBlocked, setStorageBlocked] = useState(false);
  useEffect(() => {
    void storeProof(page).then((isStored) => (isStored ? location.replace(page.authUrl) : setStorageBlocked(true)));
  }, []);

  if (!isStorageBlocked) return LOADING_STATUS;
  if (window.parent === window) {
    return (
      <Message title="Keywitness needs cookies" text="Allow them for this site, then open it again from your course." />
    );
  }
  return (
    <Message title="Open Keywitness in a new window" text="Your browser doesn't let it sign you in inside this page.">
      <div>
        <button class="primary" onClick={() => postForm("/lti/login", page.fields, "_blank")}>
          Open in a new window
        </button>
      </div>
    </Message>
  );
}

export function ProofRedirect({ page }: { page: ProofPage }): JSX.Element {
  useEffect(() => {
    void getValue(page.storage).then((proof) => postForm("/lti/launch", { ...page.fields, proof: proof ?? "" }));
  }, []);
  return LOADING_STATUS;
}
