// @types/papaparse imports Node's types, which would let browser code that uses Node's globals pass the type check.
declare module "papaparse/papaparse.min.js" {
  interface UnparseOptions {
    escapeFormulae?: RegExp;
    quotes?(cell: unknown): boolean;
    newline?: string;
  }
  export function unparse(rows: object[], options: UnparseOptions): string;
  export function parse<Row>(text: string, options: { delimiter: string }): { data: Row[]; errors: { row?: number }[] };
}
