/** The URLs of this server that a platform's registration holds. */
export interface ToolUrls {
  loginUrl: string;
  launchUrl: string;
  jwksUrl: string;
}

export function getToolUrls(publicUrl: string): ToolUrls {
  return {
    loginUrl: `${publicUrl}/lti/login`,
    launchUrl: `${publicUrl}/lti/launch`,
    jwksUrl: `${publicUrl}/lti/jwks`,
  };
}
