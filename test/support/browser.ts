// The browsers for the browser tests: those named by CHROMIUM and FIREFOX, else the first on PATH.
import { type Browser, chromium } from "playwright-core";
import { describeWithPrograms, findExecutable } from "./programs.js";

/** Playwright adds headless mode, an empty profile and `--no-sandbox`. */
const DEFAULT_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const EXECUTABLE_PATHS = {
  Chromium: process.env.CHROMIUM || findExecutable("chromium", "chromium-browser"),
  Firefox: process.env.FIREFOX || findExecutable("firefox-esr", "firefox"),
};

export function launchBrowser(extraFlags: string[] = []): Promise<Browser> {
  return chromium.launch({ executablePath: EXECUTABLE_PATHS.Chromium, args: [...DEFAULT_FLAGS, ...extraFlags] });
}

export function describeInBrowser(name: string, defineTests: () => void, browserName = "Chromium") {
  const requirement = `${browserName} (on PATH, or named by ${browserName.toUpperCase()})`;
  describeWithPrograms(name, { [requirement]: EXECUTABLE_PATHS[browserName] }, defineTests);
}

/** Launches one browser for the enclosing `describeInBrowser`. `browser` is set before the first test. */
export function useBrowser(extraFlags: string[] = []) {
  const fixture: { browser: Browser } = { browser: null };
  beforeAll(async () => {
    fixture.browser = await launchBrowser(extraFlags);
  });
  afterAll(() => fixture.browser?.close());
  return fixture;
}
