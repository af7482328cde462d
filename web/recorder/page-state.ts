/** Returns a value that all copies of this script in the page share. Each script tag evaluates its own copy. */
export function getPageState<State>(name: string, initialState: State): State {
  return ((globalThis as Record<symbol, State>)[Symbol.for(`keywitness.${name}`)] ??= initialState);
}
