// Records test/fixtures/input-methods: xdotool types into a browser through fcitx5, and the built recorder reports it.
// Usage: xvfb-run -a dbus-run-session node scripts/input-methods/record.js chromium|firefox [SCENARIO…]
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import express from "express";
import { SCENARIOS } from "./scenarios.js";

const ROOT_DIRECTORY = join(import.meta.dirname, "../..");
const KEYSYMS = { " ": "space", ",": "comma", ".": "period", "\b": "BackSpace", "\n": "Return" };

/** The page records from its first focus, and posts its text when the server answers /finish. */
const PAGE_HTML = `<!doctype html><meta charset="utf-8"><title>Essay</title><script src="/recorder.js"></script>
<textarea id="field" style="width:95vw;height:80vh" autofocus></textarea>
<script type="module">
  const recorder = Keywitness.record({ field, server: location.origin, sessionId: "s", userId: "u", token: "t" });
  await fetch("/finish");
  await recorder.stop();
  await fetch("/text", { method: "POST", body: field.value });
</script>`;

const BROWSER_COMMANDS = {
  chromium: (profile) => [
    "chromium",
    ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ...["--gtk-version=3", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"],
    ...["--disable-component-update", "--disable-sync", "--password-store=basic", "--kiosk"],
    `--user-data-dir=${profile}`,
  ],
  firefox: (profile) => ["firefox-esr", "--no-remote", "--kiosk", "--profile", profile],
};

const FIREFOX_PREFERENCES = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
};

function writeSettings(homeDirectory, { inputMethod, preedit }) {
  const files = {
    ".config/fcitx5/profile": `[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM=${inputMethod}
[Groups/0/Items/0]\nName=keyboard-us\n[Groups/0/Items/1]\nName=${inputMethod}\n[GroupOrder]\n0=Default\n`,
    ".config/fcitx5/config": `[Behavior]\nActiveByDefault=True\nPreeditEnabledByDefault=${preedit ? "True" : "False"}\n`,
    ".config/fcitx5/conf/pinyin.conf": "FirstRun=False\n",
    "profile/user.js": Object.entries(FIREFOX_PREFERENCES)
      .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`)
      .join(""),
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(homeDirectory, path)), { recursive: true });
    writeFileSync(join(homeDirectory, path), content);
  }
}

/** Returns `[time, "keydown" | "keyup", keysym]` in time order, with random latencies and hold times. */
function simulateKeys(keys) {
  const drawDuration = (medianMs) => Math.round(medianMs * Math.exp(Math.random() + Math.random() - 1));
  const actions = [];
  const releaseTimes = new Map();
  let time = 0;
  for (const character of keys) {
    const keysym = KEYSYMS[character] ?? character.toLowerCase();
    const isShifted = /[A-Z]/.test(character);
    time = Math.max(time + drawDuration(130) + (isShifted ? 200 : 0), (releaseTimes.get(keysym) ?? 0) + 30);
    if (isShifted) actions.push([time - 60, "keydown", "Shift_L"], [time + 40, "keyup", "Shift_L"]);
    releaseTimes.set(keysym, time + drawDuration(80));
    actions.push([time, "keydown", keysym], [releaseTimes.get(keysym), "keyup", keysym]);
  }
  return actions.sort(([a], [b]) => a - b);
}

function sendKeys(actions) {
  const commands = actions.flatMap(([time, command, keysym], index) => {
    const delaySeconds = (time - (actions[index - 1]?.[0] ?? 0)) / 1000;
    return ["sleep", String(delaySeconds), command, "--delay", "0", keysym];
  });
  return promisify(execFile)("xdotool", commands);
}

async function recordScenario(browser, scenario) {
  const batches = [];
  const routes = express()
    .get("/", (_, response) => response.send(PAGE_HTML))
    .use(express.static(join(ROOT_DIRECTORY, "dist/web/recorder")))
    .post("/graphql", express.json({ limit: "5mb" }), ({ body }, response) => {
      batches[body.variables.input.batch] = body.variables.input;
      response.json({ data: { ingestEvents: { duplicate: false } } });
    });
  const finishResponse = new Promise((resolve) => routes.get("/finish", (_, response) => resolve(response)));
  const finalText = new Promise((resolve) => routes.post("/text", express.text(), ({ body }) => resolve(body)));
  const server = routes.listen(0, "127.0.0.1");
  await once(server, "listening");

  const homeDirectory = mkdtempSync(join(tmpdir(), "input-method-"));
  writeSettings(homeDirectory, scenario);
  const env = { ...process.env, HOME: homeDirectory, GTK_IM_MODULE: "fcitx", XMODIFIERS: "@im=fcitx", LANG: "C.UTF-8" };
  const processes = [];
  const startProcess = (command, ...args) => processes.push(spawn(command, args, { env, stdio: "ignore" }));
  try {
    startProcess("openbox");
    startProcess("fcitx5");
    await sleep(1500);
    const url = `http://127.0.0.1:${server.address().port}/`;
    startProcess(...BROWSER_COMMANDS[browser](join(homeDirectory, "profile")), url);
    const response = await finishResponse;
    await sleep(2500);
    await promisify(execFile)("xdotool", ["mousemove", "300", "300", "click", "1", "sleep", "1.5"]);
    const sentKeys = simulateKeys(scenario.keys);
    await sendKeys(sentKeys);
    await sleep(1000);
    response.end();
    const recording = { finalText: await finalText, keys: scenario.keys, sentKeys };
    for (const name of ["events", "edits", "focusLosses"]) recording[name] = batches.flatMap((batch) => batch[name]);
    return recording;
  } finally {
    server.closeAllConnections();
    server.close();
    for (const child of processes.reverse()) {
      // Openbox may ignore SIGTERM.
      if (child.kill(child.spawnfile === "openbox" ? "SIGKILL" : "SIGTERM")) await once(child, "exit");
    }
    rmSync(homeDirectory, { recursive: true, force: true, maxRetries: 10 });
  }
}

/** Formats JSON with one array element per line. */
function formatRecording(recording) {
  const formatValue = (value) =>
    Array.isArray(value) && value.length > 0
      ? `[\n${value.map((element) => JSON.stringify(element)).join(",\n")}\n]`
      : JSON.stringify(value);
  const members = Object.entries(recording).map(([name, value]) => `"${name}": ${formatValue(value)}`);
  return `{\n${members.join(",\n")}\n}\n`;
}

const [browser, ...scenarioNames] = process.argv.slice(2);
if (!BROWSER_COMMANDS[browser]) throw new Error(`The browser must be chromium or firefox, not "${browser}".`);
for (const name of scenarioNames.length > 0 ? scenarioNames : Object.keys(SCENARIOS)) {
  const path = join(ROOT_DIRECTORY, `test/fixtures/input-methods/${browser}-${name}.json`);
  writeFileSync(path, formatRecording(await recordScenario(browser, SCENARIOS[name])));
  console.log(path);
}
