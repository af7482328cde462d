import type { VNode } from "preact";
import { graphql, type ResultOf } from "../api/graphql.js";
import { Field, readText, readList } from "../components/Form.js";

export const PLATFORM_FRAGMENT = graphql(`
  fragment Platform on LtiPlatform {
    name
    issuer
    clientId
    deploymentIds
    authUrl
    tokenUrl
    tokenAudience
    jwksUrl
    frameOrigins
    enabled
    lastLaunchAt
  }
`);

export type Platform = ResultOf<typeof PLATFORM_FRAGMENT>;

/** Reads the settings that can be changed after the registration. */
export function readPlatformSettings(
  form: FormData,
): Omit<Platform, "issuer" | "clientId" | "enabled" | "lastLaunchAt"> {
  return {
    name: readText(form, "name"),
    deploymentIds: readList(form, "deploymentIds"),
    authUrl: readText(form, "authUrl"),
    tokenUrl: readText(form, "tokenUrl"),
    tokenAudience: readText(form, "tokenAudience") || null,
    jwksUrl: readText(form, "jwksUrl"),
    frameOrigins: readList(form, "frameOrigins"),
  };
}

/** Without `platform`, the fields are for a new one. */
export function PlatformFields({ platform }: { platform?: Platform }): VNode {
  return (
    <>
      <Field label="Name" name="name" required defaultValue={platform?.name} />
      {!platform && <Field label="Issuer" name="issuer" type="url" required hint="Also called the platform ID." />}
      {!platform && <Field label="Client ID" name="clientId" required />}
      <Field
        label="Deployment IDs"
        name="deploymentIds"
        defaultValue={platform?.deploymentIds.join(", ")}
        hint="Separate several with commas."
      />
      <Field label="Authentication URL" name="authUrl" type="url" required defaultValue={platform?.authUrl} />
      <Field label="Access token URL" name="tokenUrl" type="url" required defaultValue={platform?.tokenUrl} />
      <Field label="Public keyset URL" name="jwksUrl" type="url" required defaultValue={platform?.jwksUrl} />
      <Field
        label="Token audience (optional)"
        name="tokenAudience"
        defaultValue={platform?.tokenAudience ?? ""}
        hint="Only if the platform shows one beside its token URL."
      />
      <Field
        label="Other sites that frame it (optional)"
        name="frameOrigins"
        defaultValue={platform?.frameOrigins.join(", ")}
        hint="If the frame stays empty, add the site that is in the browser's address bar."
      />
    </>
  );
}
