export { INPUT_PATHS, type InputPath, type InputPathName } from "./input-paths.js";
export { simulatedProse } from "./prose.js";
export { simulateTyping, type TypingOptions } from "./typing.js";
export { simulatedTypist, type Typist } from "./typist.js";
