import type { Browser } from "playwright-core";

/** The tests' launcher. The path is a variable so that tsc does not type-check that file, which has no annotations. */
const LAUNCHER = "../../test/support/browser.js";

export async function launchChromium(): Promise<Browser> {
  const { launchBrowser } = (await import(LAUNCHER)) as { launchBrowser(): Promise<Browser> };
  return launchBrowser();
}
