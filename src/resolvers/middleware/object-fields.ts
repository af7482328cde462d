import { type GraphQLField, type GraphQLObjectType, type GraphQLSchema, isObjectType } from "graphql";
import type { Context } from "../context.js";

export type ObjectField = GraphQLField<unknown, Context>;

/** Every field of every object type, except those of the introspection types. */
export function listObjectFields(schema: GraphQLSchema): { type: GraphQLObjectType; field: ObjectField }[] {
  return Object.values(schema.getTypeMap())
    .filter(isObjectType)
    .filter((type) => !type.name.startsWith("__"))
    .flatMap((type) => Object.values(type.getFields()).map((field) => ({ type, field })));
}
