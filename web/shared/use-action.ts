import { useRef, useState } from "preact/hooks";

interface ActionState {
  isBusy: boolean;
  /** True if the last run succeeded. */
  isDone: boolean;
  /** The rejection of the last run. */
  error?: Error;
}

export interface Action<Args extends unknown[] = []> extends ActionState {
  /** Calls the task with `args`. Does nothing while an earlier run is in flight. */
  run(...args: Args): void;
}

/** Tracks the state of an asynchronous task that the user starts, such as by pressing a button. */
export function useAction<Args extends unknown[] = []>(task: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<ActionState>({ isBusy: false, isDone: false });
  // `state.isBusy` changes only at the next render, which a second click can precede.
  const isRunning = useRef(false);
  async function run(...args: Args): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true, isDone: false });
    try {
      await task(...args);
      setState({ isBusy: false, isDone: true });
    } catch (error) {
      setState({ isBusy: false, isDone: false, error: error as Error });
    }
    isRunning.current = false;
  }
  return { ...state, run };
}
