// The exports of `keywitness/engine`: from key events to a verdict, with no server and no database.
// The rest of this directory may change in any release.
export { type Claim, type SessionInput, verifySession } from "./verify-session.js";
export { verify } from "./verify-rhythm.js";
export { type Identification, identify } from "./scoring/identify.js";

export { repair } from "./keystrokes/repair.js";
export { isFitToEnroll } from "./quality/enrollment-fitness.js";
export { decodeProfile, encodeProfile, fitProfile, type Profile } from "./likelihood/index.js";
export { compose } from "./composition/compose.js";
export { isReplay } from "./attack-detection/replay.js";
export { looksScripted } from "./attack-detection/scripted.js";

export { MIN_ACCOUNTED_FOR } from "./composition/parameters.js";
export { ALL_REASONS, type Finding, FINDINGS, type Reason } from "./decision/reasons.js";
export { REASONS } from "./reasons.js";
export { ENGINE_VERSION } from "./scoring/parameters.js";

export type { Composition } from "./composition/types.js";
export type { Coverage } from "./decision/types.js";
export type { Batch, Edit, KeyEvent, Keystroke, QualityReport, Stream, Typing } from "./keystrokes/types.js";
export type { Defect, ErrorRates, Passage, ReasonCode, Verdict, Verification } from "./types.js";

export { simulatedProse, simulatedTypist, simulateTyping } from "./simulation/index.js";
