// Maps the key names of Windows, .NET, X11, pynput and research loggers to `KeyboardEvent.code` values.
import { findCodeByName } from "../../../engine/keystrokes/layout.js";

/** Space-separated aliases, in lower case and without underscores or a prefix such as `VK_` or `Key.`. */
const ALIASES_BY_CODE: Record<string, string> = {
  Space: "spacebar",
  Enter: "return",
  Backspace: "back bksp",
  Delete: "del",
  Escape: "esc",
  CapsLock: "capital caps",
  ShiftLeft: "shift shiftkey lshift lshiftkey shiftl leftshift",
  ShiftRight: "rshift rshiftkey shiftr rightshift",
  ControlLeft: "ctrl control controlkey lctrl lcontrol lcontrolkey ctrll controll leftctrl leftcontrol",
  ControlRight: "rctrl rcontrol rcontrolkey ctrlr controlr rightctrl rightcontrol",
  AltLeft: "alt menu lalt lmenu altl leftalt",
  AltRight: "ralt rmenu altr rightalt",
  MetaLeft: "meta cmd command win leftwindowkey leftcommand lwin cmdl super superl leftwindows",
  MetaRight: "rightwindowkey rightcommand rwin cmdr superr rightwindows",
  ContextMenu: "apps selectkey",
  ArrowLeft: "left arwleft leftarrow",
  ArrowRight: "right arwright rightarrow",
  ArrowUp: "up arwup uparrow",
  ArrowDown: "down arwdown downarrow",
  PageUp: "prior pgup",
  PageDown: "next pgdn pgdown",
  PrintScreen: "printscreen snapshot",
  ScrollLock: "scroll",
  Period: "oemperiod dot fullstop",
  Comma: "oemcomma",
  Minus: "oemminus dash hyphen",
  Equal: "oemplus equals equalsign",
  Semicolon: "oem1 oemsemicolon",
  Slash: "oem2 oemquestion forwardslash",
  Backquote: "oem3 oemtilde grave graveaccent backtick",
  BracketLeft: "oem4 oemopenbrackets openbracket leftbracket lbracket",
  Backslash: "oem5 oempipe",
  BracketRight: "oem6 oemclosebrackets closebracket closebraket rightbracket rbracket",
  Quote: "oem7 oemquotes apostrophe singlequote",
  IntlBackslash: "oem102 oembackslash",
  NumpadAdd: "add num+ kpadd",
  NumpadSubtract: "subtract num- kpsubtract",
  NumpadMultiply: "multiply num* kpmultiply",
  NumpadDivide: "divide num/ kpdivide",
  NumpadDecimal: "decimal decimalpoint num. kpdecimal",
  NumpadEnter: "numenter kpenter",
  Pause: "pausebreak",
  Insert: "ins",
};

const CODE_BY_ALIAS = new Map(
  Object.entries(ALIASES_BY_CODE).flatMap(([code, names]) => names.split(" ").map((name) => [name, code] as const)),
);

/** Returns the `KeyboardEvent.code` for a name such as `KeyA`, `SPACE`, `VK_OEM_PERIOD`, `D1` or `Key.enter`. */
export function findCodeByKeyName(name: string): string | undefined {
  // Windows calls Alt "menu", but pynput means the context menu key.
  if (name === "Key.menu") return "ContextMenu";
  const normalizedName = name.toLowerCase().replace(/^(?:vk_|key\.)|[\s_]/g, "");
  if (/^[a-z]$/.test(normalizedName)) return findCodeByName(`Key${normalizedName}`);
  if (/^d?\d$/.test(normalizedName)) return `Digit${normalizedName.at(-1)}`;
  if (/^(?:num|kp)\d$/.test(normalizedName)) return `Numpad${normalizedName.at(-1)}`;
  return findCodeByName(normalizedName) ?? CODE_BY_ALIAS.get(normalizedName);
}

export function isMouseButton(name: string): boolean {
  return /^\s*(?:(?:left|right|middle|unknown)click|[lrm]button|button\.|mouse)/i.test(name);
}
