// Generates operations from a GraphQL schema, and tracks which of its fields a response has reached.
import {
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isRequiredArgument,
} from "graphql";

/** The values for a required argument that has no entry in `constants`. */
const VALUES_BY_SCALAR = { Boolean: true, Int: 1, Float: 1, String: "text" };

const formatCoordinate = (type, field) => `${type.name}.${field.name}`;

export class OperationGenerator {
  /** The coordinates, such as `Session.id`, of the fields that a recorded response had. */
  reachedFields = new Set();
  /** The coordinates of the fields that are left out of selections. */
  skippedFields = new Set();

  /**
   * `variants` gives the values to try for an argument or input field, and `constants` a single value. Both are keyed
   * by `field.argument`, or else by `argument`. Every `ID` must be in one of them.
   */
  constructor(schema, { variants, constants }) {
    Object.assign(this, { schema, variants, constants });
  }

  listRootFields(operationType) {
    const type = this.schema.getRootType(operationType);
    return Object.values(type.getFields()).map((field) => ({
      operationType,
      field,
      coordinate: formatCoordinate(type, field),
    }));
  }

  /** The leaf arguments of `field`, with input objects flattened. */
  listParameters(field, args = field.args, path = [], isParentRequired = true) {
    return args.flatMap((argument) => {
      const qualifiedName = `${field.name}.${argument.name}`;
      const findEntry = (table) => table[qualifiedName in table ? qualifiedName : argument.name];
      const [variants, constant] = [findEntry(this.variants), findEntry(this.constants)];
      const type = getNamedType(argument.type);
      const isRequired = isParentRequired && isRequiredArgument(argument);
      const parameter = { path: [...path, argument.name], isRequired };
      if (variants) return [{ ...parameter, variants }];
      if (constant !== undefined) return [{ ...parameter, constant }];
      if (isListType(getNullableType(argument.type)) && type.name !== "ID")
        return isRequired ? [{ ...parameter, constant: [] }] : [];
      if (isInputObjectType(type))
        return this.listParameters(field, Object.values(type.getFields()), parameter.path, isRequired);
      if (!isRequired && type.name !== "ID") return [];
      const value = isEnumType(type) ? type.getValues()[0].name : VALUES_BY_SCALAR[type.name];
      if (value !== undefined) return [{ ...parameter, constant: value }];
      throw new Error(
        `The argument ${field.name}.${argument.name}: ${argument.type} needs an entry in variants or constants.`,
      );
    });
  }

  /**
   * Every combination of the variants of the required arguments, alone and with each variant of one optional argument.
   * A combination is a list of `{ path, value }`.
   */
  listArgumentCombinations(field) {
    const parameters = this.listParameters(field);
    const extendCombinations = (combinations, { path, variants, constant }) =>
      combinations.flatMap((combination) => (variants ?? [constant]).map((value) => [...combination, { path, value }]));
    const isOptionalVariant = ({ isRequired, variants }) => variants && !isRequired;
    const required = parameters.filter((parameter) => !isOptionalVariant(parameter)).reduce(extendCombinations, [[]]);
    return [
      ...required,
      ...parameters.filter(isOptionalVariant).flatMap((parameter) => extendCombinations(required, parameter)),
    ];
  }

  /**
   * Selects every field that can be reached from `rootField`. A type's object fields are selected at the least depth at
   * which the type occurs, if that is below `maxDepth`, and its leaf fields wherever it occurs.
   */
  buildOperation({ operationType, field: rootField }, combination, maxDepth = Infinity) {
    const definitions = [];
    const variables = {};
    const formatArguments = (field, entries) => {
      const requiredInputs = field.args.filter(
        (argument) => isRequiredArgument(argument) && isInputObjectType(getNullableType(argument.type)),
      );
      const values = Object.fromEntries(requiredInputs.map(({ name }) => [name, {}]));
      for (const { path, value } of entries) {
        const parent = path.slice(0, -1).reduce((object, name) => (object[name] ??= {}), values);
        parent[path.at(-1)] = value;
      }
      const args = field.args
        .filter(({ name }) => name in values)
        .map(({ name, type }) => {
          const variableName = `v${definitions.length}`;
          definitions.push(`$${variableName}: ${type}`);
          variables[variableName] = values[name];
          return `${name}: $${variableName}`;
        });
      return args.length > 0 ? `(${args.join(", ")})` : "";
    };
    const depths = this.measureDepths(getNamedType(rootField.type));
    const formatSelection = (type, depth) => {
      if (isLeafType(type)) return "";
      const selections = this.listFields(type)
        .filter((field) => (depths.get(type) === depth && depth < maxDepth) || isLeafType(getNamedType(field.type)))
        .map(
          (field) =>
            field.name +
            formatArguments(field, this.listArgumentCombinations(field)[0]) +
            formatSelection(getNamedType(field.type), depth + 1),
        );
      return ` { __typename ${selections.join(" ")} }`;
    };
    const selection =
      rootField.name + formatArguments(rootField, combination) + formatSelection(getNamedType(rootField.type), 0);
    const header = definitions.length > 0 ? `(${definitions.join(", ")})` : "";
    return { query: `${operationType} ${header} { ${selection} }`, variables };
  }

  recordResponse(value) {
    if (value === null || typeof value !== "object") return;
    for (const [name, child] of Object.entries(value)) {
      if (value.__typename) this.reachedFields.add(`${value.__typename}.${name}`);
      this.recordResponse(child);
    }
  }

  /** The coordinates of the fields below `rootFields` that no recorded response had. */
  listUnreachedFields(rootFields) {
    const types = new Set(rootFields.flatMap(({ field }) => [...this.measureDepths(getNamedType(field.type)).keys()]));
    return [...types]
      .flatMap((type) => this.listFields(type).map((field) => formatCoordinate(type, field)))
      .filter((coordinate) => !this.reachedFields.has(coordinate));
  }

  listFields(type) {
    if (isLeafType(type)) return [];
    return Object.values(type.getFields()).filter((field) => !this.skippedFields.has(formatCoordinate(type, field)));
  }

  /** The least depth of each type that can be reached from `rootType`, by breadth-first search. */
  measureDepths(rootType) {
    const depths = new Map([[rootType, 0]]);
    for (const [type, depth] of depths) {
      for (const field of this.listFields(type)) {
        if (!depths.has(getNamedType(field.type))) depths.set(getNamedType(field.type), depth + 1);
      }
    }
    return depths;
  }
}
