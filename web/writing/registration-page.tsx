import type { JSX } from "preact";
import { Message } from "./message.js";

/** On this message, the platform completes the registration and closes the page. */
function postCloseMessage(): void {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
}

export function RegistrationPage({ needsDeployment }: { needsDeployment: boolean }): JSX.Element {
  const text = needsDeployment
    ? "The platform named no deployment. Once you have deployed Keywitness, give the deployment's ID to its administrator, who adds it under Administration, Platforms."
    : "Finish here, then switch it on in the platform.";
  return (
    <Message title="Keywitness is registered" text={text}>
      <div>
        <button class="primary" onClick={postCloseMessage}>
          Finish
        </button>
      </div>
    </Message>
  );
}
