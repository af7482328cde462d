import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { resolvePackagePath } from "../../../src/common/paths.js";

const readBuiltFile = (fileName) => readFileSync(resolvePackagePath(`dist/web/recorder/${fileName}`), "utf8");

test("the script is at most 8 KB gzipped", () => {
  expect(gzipSync(readBuiltFile("recorder.js")).length).toBeLessThanOrEqual(8000);
});

test("the module has types", () => {
  expect(readBuiltFile("index.d.ts")).toContain("function record(options: RecorderOptions): Recorder");
});
