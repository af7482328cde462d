import escapeHtml from "escape-html";
import type { Cell } from "../output.js";
import { renderPlot } from "./plots.js";
import type { Section, Table } from "./report.js";

const STYLE = `
body { font: 15px/1.45 system-ui, sans-serif; color: #1b1f24; max-width: 84rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2.5rem 0 0 }
.table-container { overflow-x: auto; margin: 1.25rem 0 }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
caption { text-align: left; font-weight: 600; padding-bottom: 0.4rem; white-space: nowrap }
th, td { text-align: right; padding: 0.2rem 0.6rem; border-bottom: 1px solid #dde1e6 }
th { vertical-align: bottom }
td { white-space: nowrap }
figure { display: inline-block; vertical-align: top; width: 26rem; max-width: 100%; margin: 0 1rem 1rem 0; font-size: 13px }
figure ul { display: flex; flex-wrap: wrap; gap: 0 1rem; list-style: none; margin: 0; padding: 0 }
.grid { stroke: #dde1e6 }`;

/** A self-contained page with no scripts or external resources, so that it is safe to share. */
export function renderHtmlReport(description: string, sections: readonly Section[]): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Keywitness evaluation</title>
<style>${STYLE}</style>
<h1>Keywitness evaluation</h1>
<p>${escapeHtml(description)}</p>
${sections.map(renderSection).join("\n")}
</html>
`;
}

function renderSection({ title, summary, tables, plots = [] }: Section): string {
  const heading = `<h2>${escapeHtml(title)}</h2>\n<p>${escapeHtml(summary)}</p>`;
  return [heading, ...tables.map(renderTable), ...plots.map(renderPlot)].join("\n");
}

function renderTable({ caption, head, rows }: Table): string {
  return `<div class="table-container"><table>
<caption>${escapeHtml(caption)}</caption>
<thead>${renderRow("th", head)}</thead>
<tbody>${rows.map((row) => renderRow("td", row)).join("\n")}</tbody>
</table></div>`;
}

function renderRow(tag: "th" | "td", cells: readonly Cell[]): string {
  return `<tr>${cells.map((cell) => `<${tag}>${escapeHtml(String(cell ?? "–"))}</${tag}>`).join("")}</tr>`;
}
