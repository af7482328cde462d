import { createRoot } from "react-dom/client";
import { fetchViewerId } from "./account.js";
import { Editor } from "./editor.js";
import { loadExampleTabs } from "./example-tabs.js";
import { SignIn } from "./sign-in.js";
import "./style.css";
import { openTabStorage } from "./tab-storage.js";

const root = createRoot(document.getElementById("root") as HTMLElement);

async function renderPlayground(): Promise<void> {
  const viewerId = await fetchViewerId();
  if (viewerId === null) openTabStorage(null);
  root.render(
    viewerId ? (
      <Editor viewerId={viewerId} tabs={await loadExampleTabs()} />
    ) : (
      <SignIn onSignedIn={() => void renderPlayground()} />
    ),
  );
}

await renderPlayground();
