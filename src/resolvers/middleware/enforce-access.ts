import { defaultFieldResolver, type GraphQLSchema } from "graphql";
import { requireScope, type Scope } from "../../common/actor.js";
import { listObjectFields, type ObjectField } from "./object-fields.js";

function addScopeCheck(field: ObjectField, scopes: Scope[]): void {
  const resolve = field.resolve ?? defaultFieldResolver;
  field.resolve = (root, args, context, info) => {
    requireScope(context.actor, scopes, `\`${field.name}\``);
    return resolve(root, args, context, info);
  };
}

/**
 * Applies the rules declared with the decorators of schema/access.ts, and throws if a field has none. TypeGraphQL's
 * `@Authorized` isn't used because it makes every field asynchronous and allows access to a field that has no rule.
 */
export function enforceAccess(schema: GraphQLSchema): GraphQLSchema {
  for (const { type, field } of listObjectFields(schema)) {
    const fieldScopes = field.extensions.access as Scope[] | undefined;
    const scopes = fieldScopes ?? (type.extensions.access as Scope[] | undefined);
    if (!scopes) throw new Error(`${type.name}.${field.name} has no access rule`);
    if (scopes.length > 0) addScopeCheck(field, scopes);
    if (fieldScopes?.length) field.description += ` Scope: ${fieldScopes.join(" or ")}.`;
  }
  return schema;
}
