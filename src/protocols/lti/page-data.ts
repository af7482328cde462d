// The JSON that the server and web/writing exchange during a launch. Both import this file, so it imports nothing.
// A page that stays open during an upgrade keeps using these property names and values.

/** The location of a value in the platform's postMessage storage. */
export interface PlatformStorage {
  /** The name of the frame that stores it. */
  frame: string;
  origin: string;
  key: string;
}

export type FormFields = Record<string, string | undefined>;

export interface LoginPage {
  view: "login";
  authUrl: string;
  cookieName: string;
  /** The secret that binds the login to this browser. */
  proof: string;
  storage: PlatformStorage | null;
  /** The fields of the login request, for repeating it in a new window. */
  fields: FormFields;
}

export interface ProofPage {
  view: "proof";
  storage: PlatformStorage;
  /** The fields of the authentication response, for posting it again with the proof. */
  fields: FormFields;
}

export type PageData =
  | LoginPage
  | ProofPage
  | { view: "write" | "create"; secret: string }
  | { view: "link" }
  | { view: "registered"; needsDeployment: boolean }
  | { view: "error" | "sign-in-error"; message: string };

/** A signed deep linking response, which the browser posts to `returnUrl`. */
export interface DeepLinkingResponse {
  returnUrl: string;
  jwt: string;
}
