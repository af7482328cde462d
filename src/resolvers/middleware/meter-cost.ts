import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  type GraphQLSchema,
  GraphQLString,
  isListType,
  isObjectType,
} from "graphql";
import { QUERY_COSTS } from "../../common/query-budget.js";
import { listObjectFields, type ObjectField } from "./object-fields.js";

/** Fields that compare typing with profiles, or load all of a user's typing. Each costs `QUERY_COSTS.analysis`. */
const ANALYSIS_FIELDS = [
  "Query.authorship",
  "Query.verification",
  "Query.typistComparison",
  "Query.unknownTypists",
  "Query.exportUser",
  "User.disagreeingSessions",
  "Verification.explanation",
  "Verification.rhythm",
];

function addCostMetering(field: ObjectField, fixedCost: number): void {
  const resolve = field.resolve ?? defaultFieldResolver;
  field.resolve = (root, args, context, info) => {
    const { budget } = context.scope;
    budget.chargeCost(fixedCost);
    const chargeForOutput = (value: unknown): unknown => {
      if (Array.isArray(value)) budget.chargeCost(value.length * QUERY_COSTS.listItem);
      else if (typeof value === "string") budget.chargeCost(value.length * QUERY_COSTS.returnedCharacter);
      return value;
    };
    const result = resolve(root, args, context, info);
    return result instanceof Promise ? result.then(chargeForOutput) : chargeForOutput(result);
  };
}

/** Charges the request's budget for each analysis, each text, and each object in a list before its fields are resolved. */
export function meterCost(schema: GraphQLSchema): GraphQLSchema {
  const unmatchedFields = new Set(ANALYSIS_FIELDS);
  for (const { type, field } of listObjectFields(schema)) {
    const isAnalysis = unmatchedFields.delete(`${type.name}.${field.name}`);
    const isObjectList = isListType(getNullableType(field.type)) && isObjectType(getNamedType(field.type));
    const isText = getNullableType(field.type) === GraphQLString;
    if (isAnalysis || isObjectList || isText) addCostMetering(field, isAnalysis ? QUERY_COSTS.analysis : 0);
  }
  if (unmatchedFields.size > 0) {
    throw new Error(`ANALYSIS_FIELDS lists fields that are not in the schema: ${[...unmatchedFields].join(", ")}`);
  }
  return schema;
}
