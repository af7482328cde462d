// Keyset pagination, shared by every list.

export interface PageRequest<Filter> {
  first: number;
  after?: string | null;
  filter?: Filter | null;
}

export interface Page<Node> {
  nodes: Node[];
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

interface ListDefinition<Node, Where, Order> {
  /** Select the rows of the whole list. */
  conditions: Where[];
  /** Select the rows after the request's cursor. Empty for the first page. */
  cursorConditions: Where[];
  orderBy: Order;
  getCursor(node: Node): string;
}

/** The Prisma arguments that read one page of a list and count its rows. */
export interface PageQuery<Node, Where, Order> {
  countArgs: { where: Where };
  /** Takes one row more than the page size, which shows whether there is a next page. */
  findArgs: { where: Where; orderBy: Order; take: number };
  toPage(rows: Node[], totalCount: number): Page<Node>;
}

/** The methods of a Prisma model that a page query calls. */
interface PageSource<Node, Where, Order> {
  findMany(args: PageQuery<Node, Where, Order>["findArgs"]): Promise<Node[]>;
  count(args: { where: Where }): Promise<number>;
}

/** Returns a list of one condition, or an empty list if `value` is null or undefined. */
export function buildOptionalCondition<Value, Where>(
  value: Value | null | undefined,
  buildCondition: (value: Value) => Where,
): Where[] {
  return value === null || value === undefined ? [] : [buildCondition(value)];
}

export function buildPageQuery<Node, Where, Order>(
  pageSize: number,
  { conditions, cursorConditions, orderBy, getCursor }: ListDefinition<Node, Where, Order>,
): PageQuery<Node, { AND: Where[] }, Order> {
  return {
    countArgs: { where: { AND: conditions } },
    findArgs: { where: { AND: [...conditions, ...cursorConditions] }, orderBy, take: pageSize + 1 },
    toPage(rows, totalCount) {
      const nodes = rows.slice(0, pageSize);
      const lastNode = nodes.at(-1);
      const endCursor = lastNode === undefined ? null : getCursor(lastNode);
      return { nodes, totalCount, pageInfo: { hasNextPage: rows.length > pageSize, endCursor } };
    },
  };
}

export async function runPageQuery<Node, Where, Order>(
  model: NoInfer<PageSource<Node, Where, Order>>,
  { findArgs, countArgs, toPage }: PageQuery<Node, Where, Order>,
): Promise<Page<Node>> {
  return toPage(await model.findMany(findArgs), await model.count(countArgs));
}
