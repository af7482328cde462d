import { createParameterDecorator, type MiddlewareFn, UseMiddleware } from "type-graphql";

/**
 * Like `@Arg`, but passes the plain value that graphql-js coerced. `@Arg` copies every input object into an instance
 * of its class and recomputes the class's fields each time, which takes longer for a batch of events than storing it.
 */
export function PlainArg(name: string, getType: () => object, options: { description: string }): ParameterDecorator {
  // The space makes this an invalid GraphQL name, so it can't collide with another argument.
  const hiddenKey = `plain ${name}`;
  const hideArgument: MiddlewareFn = ({ args }, next) => {
    [args[hiddenKey], args[name]] = [args[name], null];
    return next();
  };
  return (prototype, methodName, parameterIndex) => {
    UseMiddleware(hideArgument)(prototype, methodName as string);
    const decorateParameter = createParameterDecorator(({ args }) => args[hiddenKey], {
      arg: { name, typeFunc: getType, options },
    });
    decorateParameter(prototype, methodName as string, parameterIndex);
  };
}
