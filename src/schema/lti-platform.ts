// Four types draw on one set of fields. Their TypeScript types are those of services/lti.
import { ArgsType, Field, type FieldOptions, InputType, ObjectType } from "type-graphql";
import { RequireScope } from "./access.js";

const PLATFORM_FIELDS = {
  name: { type: String, description: "A display name of your choice." },
  issuer: { type: String, description: "Its `iss`." },
  clientId: { type: String, description: "The ID that it gave Keywitness." },
  deploymentIds: { type: [String], description: "The deployments that may launch." },
  authUrl: { type: String, description: "Its OpenID Connect authorization endpoint." },
  tokenUrl: { type: String, description: "Its OAuth 2.0 token endpoint." },
  tokenAudience: {
    type: String,
    nullable: true,
    description: "The audience of a request for an access token, where that isn't `tokenUrl`.",
  },
  jwksUrl: { type: String, description: "The URL of its public key set." },
  frameOrigins: {
    type: [String],
    description: "Origins that may frame its launches, in addition to those of `issuer`, `authUrl` and its services.",
  },
  enabled: { type: Boolean, description: "Whether it may launch, and be sent marks." },
};
type FieldName = keyof typeof PLATFORM_FIELDS;

const ALL_FIELDS = Object.keys(PLATFORM_FIELDS) as FieldName[];
const KEY_FIELDS: FieldName[] = ["issuer", "clientId"];

function omitFields(omittedNames: FieldName[]): FieldName[] {
  return ALL_FIELDS.filter((name) => !omittedNames.includes(name));
}

/** Declares the named fields on the decorated class, with `overrides` applied to the options of each. */
function PlatformFields(names: FieldName[], overrides: FieldOptions = {}): ClassDecorator {
  return ({ prototype }) => {
    for (const name of names) {
      const { type, ...options } = PLATFORM_FIELDS[name];
      Field(() => type, { ...options, ...overrides })(prototype, name);
    }
  };
}

@RequireScope("ADMIN")
@ObjectType({ description: "A learning platform that may launch Keywitness by LTI 1.3." })
@PlatformFields(ALL_FIELDS)
export class LtiPlatform {
  @Field(() => Date, { nullable: true, description: "When it last launched Keywitness, to within a minute." })
  lastLaunchAt!: Date | null;
}

@InputType({ description: "The registration details that a platform shows once Keywitness has been added to it." })
@PlatformFields(["frameOrigins"], { defaultValue: [] })
@PlatformFields(omitFields(["frameOrigins", "enabled"]))
export class LtiPlatformInput {}

@InputType({ description: "Changes to a platform. An omitted field keeps its value." })
@PlatformFields(omitFields(KEY_FIELDS), { nullable: true })
export class LtiPlatformChanges {}

@ArgsType()
@PlatformFields(KEY_FIELDS)
export class LtiPlatformArgs {}

@RequireScope("ADMIN")
@ObjectType({ description: "A link through which one platform may register itself." })
export class LtiRegistrationLink {
  @Field(() => String, {
    description: "For the platform's dynamic registration form. Only its path, if KEYWITNESS_PUBLIC_URL is not set.",
  })
  url!: string;

  @Field(() => Date, { description: "When it expires, if unused." })
  expiresAt!: Date;
}
