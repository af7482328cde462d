import { type JSX, render } from "preact";
import type { PageData } from "../../src/protocols/lti/page-data.js";
import "../shared/theme.css";
import { WritingApi } from "./api.js";
import { AssignmentForm } from "./assignment-form.js";
import { LoginRedirect, ProofRedirect } from "./launch-pages.js";
import { LinkPage } from "./link-page.js";
import { Message } from "./message.js";
import { RegistrationPage } from "./registration-page.js";
import { WorkPage } from "./work-page.js";
import "./writing.css";

function renderView(page: PageData): JSX.Element {
  switch (page.view) {
    case "login":
      return <LoginRedirect page={page} />;
    case "proof":
      return <ProofRedirect page={page} />;
    case "write":
      return <WorkPage api={new WritingApi(page.secret)} />;
    case "create":
      return <AssignmentForm api={new WritingApi(page.secret)} />;
    case "link":
      return <LinkPage />;
    case "sign-in-error":
      return (
        <Message title="You are not signed in" text={page.message}>
          <a href="/">Back to signing in</a>
        </Message>
      );
    case "registered":
      return <RegistrationPage needsDeployment={page.needsDeployment} />;
    case "error":
      return <Message title="Keywitness can't open this" text={page.message} />;
  }
}

const pageJson = document.querySelector<HTMLMetaElement>('meta[name="keywitness-page"]')?.content;
const page: PageData = pageJson ? JSON.parse(pageJson) : { view: "error", message: "Open it from your course." };
render(<main class="stack">{renderView(page)}</main>, document.body);
