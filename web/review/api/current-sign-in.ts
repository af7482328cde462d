/** The sign-in that this tab shows. Its requests are valid only for the actor `viewerId`. */
export interface SignInState {
  viewerId: string;
  /** Aborted when the sign-in ends. */
  signal: AbortSignal;
  end(): void;
}

let currentSignIn: SignInState | undefined;

/** Undefined until the viewer is first loaded. An ended sign-in stays current until the next begins. */
export function getCurrentSignIn(): SignInState | undefined {
  return currentSignIn;
}

export function beginSignIn(viewerId: string): SignInState {
  const controller = new AbortController();
  currentSignIn = { viewerId, signal: controller.signal, end: () => controller.abort() };
  return currentSignIn;
}
