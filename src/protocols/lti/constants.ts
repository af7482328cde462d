// Identifiers defined by the LTI specifications.
const SPEC_URL = "https://purl.imsglobal.org/spec";

export const LTI_VERSION = "1.3.0";

export const CLAIM = {
  version: `${SPEC_URL}/lti/claim/version`,
  messageType: `${SPEC_URL}/lti/claim/message_type`,
  deployment: `${SPEC_URL}/lti/claim/deployment_id`,
  roles: `${SPEC_URL}/lti/claim/roles`,
  context: `${SPEC_URL}/lti/claim/context`,
  link: `${SPEC_URL}/lti/claim/resource_link`,
  custom: `${SPEC_URL}/lti/claim/custom`,
  grades: `${SPEC_URL}/lti-ags/claim/endpoint`,
  roster: `${SPEC_URL}/lti-nrps/claim/namesroleservice`,
  deepLinking: `${SPEC_URL}/lti-dl/claim/deep_linking_settings`,
  contentItems: `${SPEC_URL}/lti-dl/claim/content_items`,
  data: `${SPEC_URL}/lti-dl/claim/data`,
  toolConfiguration: `${SPEC_URL}/lti-tool-configuration`,
} as const;

export const SERVICE_SCOPE = {
  score: `${SPEC_URL}/lti-ags/scope/score`,
  roster: `${SPEC_URL}/lti-nrps/scope/contextmembership.readonly`,
} as const;
