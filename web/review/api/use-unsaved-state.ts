import { type Dispatch, type StateUpdater, useLayoutEffect, useRef, useState } from "preact/hooks";
import { getCurrentSignIn } from "./current-sign-in.js";

/** The unsaved values of inputs, mounted or not. They are kept only in memory. */
const unsavedValues = new Map<string, unknown>();

addEventListener("beforeunload", (event) => {
  if (unsavedValues.size > 0) event.preventDefault();
});

/**
 * Like `useState`, for a form's input. A value that differs from `savedValue` is restored when the same viewer returns to
 * the form, after following a link or signing in again. `name` must identify the input and the object that it edits.
 */
export function useUnsavedState<Value>(name: string, savedValue: Value): [Value, Dispatch<StateUpdater<Value>>] {
  const key = JSON.stringify([getCurrentSignIn()?.viewerId, name]);
  const [value, setValue] = useState(() => (unsavedValues.has(key) ? (unsavedValues.get(key) as Value) : savedValue));
  // An input that the user hasn't touched is not unsaved, even if a colleague has saved another value since.
  const isEdited = useRef(unsavedValues.has(key));
  useLayoutEffect(() => {
    if (value === savedValue) isEdited.current = false;
    if (isEdited.current) unsavedValues.set(key, value);
    else unsavedValues.delete(key);
  });
  const editValue: typeof setValue = (update) => {
    isEdited.current = true;
    setValue(update);
  };
  return [value, editValue];
}
