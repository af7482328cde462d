// libsvm-js and ml-fnn are unmaintained, so only the detectors that need them may load them.
// These tests use child processes, because Jest replaces `process` and the module loader.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { resolvePackagePath } from "../../../src/common/paths.js";
import { formatKeystrokeTable } from "../../support/evaluation-corpus.js";
import { Installation } from "../../support/installation.js";
import { simulatePhraseCorpus } from "../../support/phrase-samples.js";
import { enrollClass } from "../../support/simulated-class.js";

const UNMAINTAINED_PACKAGES = ["libsvm-js", "ml-fnn"];

describe("loaded packages", () => {
  let installation;
  beforeEach(async () => {
    installation = await Installation.create(null);
  });
  afterEach(() => installation.remove());

  /** With the returned `env`, every thread of a child process logs each CommonJS file that it loads. */
  function traceModules() {
    const logPath = join(installation.directory, "modules.log");
    const preloadPath = join(installation.directory, "trace-modules.cjs");
    writeFileSync(
      preloadPath,
      `const { appendFileSync } = require("node:fs");
      const loadFile = require.extensions[".js"];
      require.extensions[".js"] = (module, path) => {
        appendFileSync(${JSON.stringify(logPath)}, path + "\\n");
        return loadFile(module, path);
      };`,
    );
    return {
      env: { NODE_OPTIONS: `--require ${JSON.stringify(preloadPath)}` },
      isLoaded: (name) => readFileSync(logPath, "utf8").includes(join("node_modules", name, "/")),
    };
  }

  test("serve loads neither package", async () => {
    const { env, isLoaded } = traceModules();
    const { admin } = await installation.serve(env);
    await enrollClass(admin);
    expect(["express", ...UNMAINTAINED_PACKAGES].filter(isLoaded)).toEqual(["express"]);
  });

  test.each([
    ["student-t", []],
    ["svm", ["libsvm-js"]],
    ["neural-network", ["ml-fnn"]],
  ])("evaluate --detector %s loads %j", async (detector, expectedPackages) => {
    const { env, isLoaded } = traceModules();
    const tablePath = join(installation.directory, "phrases.csv");
    writeFileSync(tablePath, formatKeystrokeTable(simulatePhraseCorpus(3, 6)));
    const options = ["--protocol", "pass-phrase", "--classes", "1", "--detector", detector];
    expect(await installation.run(["evaluate", tablePath, ...options], env)).toMatchObject({ code: 0 });
    expect(UNMAINTAINED_PACKAGES.filter(isLoaded)).toEqual(expectedPackages);
  });
});

test.each(["svm", "neural-network"])("%s leaves the process's listeners unchanged", (detector) => {
  const moduleUrl = pathToFileURL(resolvePackagePath("dist/engine/evaluation/baselines/detectors/index.js"));
  const script = `
    import { DETECTORS } from "${moduleUrl}";
    const countListeners = () => process.eventNames().map((name) => [String(name), process.listenerCount(name)]);
    const existingListener = () => {};
    process.on("unhandledRejection", existingListener);
    const before = countListeners();
    DETECTORS["${detector}"]({ genuine: [[1], [2], [3]], cohort: [] });
    console.log(JSON.stringify({ before, after: countListeners() }));
    process.off("unhandledRejection", existingListener);
    void Promise.reject(new Error("Rejected after training"));`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], { input: script, encoding: "utf8" });
  const { before, after } = JSON.parse(stdout);
  expect(after).toEqual(before);
  expect(stderr).toContain("Error: Rejected after training");
});
