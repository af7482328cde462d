import { defaultFieldResolver, type GraphQLSchema } from "graphql";
import { listObjectFields } from "./object-fields.js";

/** Has a query's root fields start a few at a time, and none after its caller has left. */
export function paceRootFields(schema: GraphQLSchema): GraphQLSchema {
  for (const { field } of listObjectFields(schema).filter(({ type }) => type === schema.getQueryType())) {
    const resolve = field.resolve ?? defaultFieldResolver;
    field.resolve = (root, args, context, info) => context.scope.runRootField(() => resolve(root, args, context, info));
  }
  return schema;
}
