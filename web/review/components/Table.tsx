import type { ComponentChildren, VNode } from "preact";

export interface Column<Row> {
  title: string;
  renderCell(row: Row): ComponentChildren;
  class?: string;
}

interface Props<Row> {
  label: string;
  /** The first column holds the row headers. Entries that are `false` are skipped. */
  columns: (Column<Row> | false)[];
  rows: readonly Row[];
  /** Needed if a cell has state or the focus, and rows can be added or removed. */
  getKey?(row: Row): string;
  /** On a narrow screen, the class `list` shows each row as a block. Other tables scroll horizontally. */
  class?: string;
}

export function Table<Row>({ label, columns, rows, getKey, class: className }: Props<Row>): VNode {
  const visibleColumns = columns.filter((column) => column !== false);
  const [headerColumn, ...dataColumns] = visibleColumns;
  return (
    <div class="scroll-container" role="group" aria-label={label} tabindex={className === "list" ? undefined : 0}>
      <table class={className} aria-label={label}>
        <thead>
          <tr>
            {visibleColumns.map((column) => (
              <th key={column.title} scope="col" class={column.class}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={getKey?.(row) ?? index}>
              <th scope="row" class={headerColumn.class}>
                {headerColumn.renderCell(row)}
              </th>
              {dataColumns.map((column) => (
                <td key={column.title} class={column.class}>
                  {column.renderCell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
