/** The parts of a platform's registration that the protocol messages use. */
export interface Platform {
  issuer: string;
  clientId: string;
  deploymentIds: string[];
  authUrl: string;
  tokenUrl: string;
  /** The `aud` claim of an access token request. Null means `tokenUrl`. */
  tokenAudience: string | null;
  jwksUrl: string;
}
