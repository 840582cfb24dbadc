import {
  describeChange,
  headlinesOf,
  type Notice,
  noticeSections,
  type ReportSummary,
  summaryTable,
} from "../../figures/report";
import type { Table } from "../../figures/table";
import { formatValue } from "../../trace/format";
import type { Typeface } from "../print/fonts";
import { drawingElement, escaped, fontFace } from "../print/svg";
import { LIGHT } from "../theme";
import { type PrintedFigure, type ReportDocument, writtenCells } from "./document";

const STYLE = `
body { max-width: 860px; margin: 40px auto; padding: 0 20px; color: ${LIGHT.ink}; background: #fff; font: 14px/1.45 Arimo, Arial, Helvetica, sans-serif; overflow-wrap: break-word }
h1 { margin: 0 0 4px; font-size: 28px }
h2 { margin: 28px 0 0; font-size: 16px; break-after: avoid }
p { margin: 2px 0 }
.period { font-size: 17px }
.quiet, dt, thead { color: ${LIGHT.quietText} }
.warning { margin: 8px 0; padding: 6px 10px; border-left: 3px solid ${LIGHT.alert}; background: #fdeee3 }
dl { display: flex; flex-wrap: wrap; gap: 8px; margin: 20px 0 0 }
dl div { flex: 1; padding: 8px 10px; border: 1px solid ${LIGHT.all}; border-radius: 6px }
dd { margin: 0; font-size: 12px; text-wrap: balance }
dd strong { display: block; white-space: nowrap; font-size: 20px }
.figures { display: grid; grid-template-columns: 1fr 1fr; gap: 0 28px }
figure { margin: 0; min-width: 0; break-inside: avoid }
figure.wide { grid-column: 1 / -1 }
svg { display: block; width: 100%; height: auto }
.rows { overflow-x: auto }
table { width: 100%; margin-top: 4px; border-collapse: collapse; font-size: 12.5px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 6px; border-bottom: 1px solid ${LIGHT.rule}; font-weight: normal; text-align: right; vertical-align: bottom }
td:not(.text) { white-space: nowrap }
thead th { border-color: ${LIGHT.quietText} }
.text { text-align: left }
ul { padding-left: 18px; font-size: 13px }
@media print { body { margin: 0; zoom: 0.8 } }`;

const tag = (name: string, text: string, kind?: string) =>
  `<${name}${kind ? ` class="${kind}"` : ""}>${escaped(text)}</${name}>`;

const listHtml = (heading: string, items: string[]) =>
  `${tag("h2", heading)}\n<ul>${items.map((item) => tag("li", item)).join("\n")}</ul>`;

/** One page that needs no other file, and runs no script. */
const pageHtml = ({ title, period, dates }: ReportSummary | Notice, body: string[], font = "") =>
  [
    "<!doctype html>",
    '<html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; font-src data:">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    tag("title", `${title}, ${period}`),
    `<style>${font}${STYLE}</style></head><body><main>`,
    tag("h1", title),
    `<p class="period">${tag("strong", period)} · ${escaped(dates)}</p>`,
    ...body,
    "</main></body></html>\n",
  ].join("\n");

export const noticeHtml = (notice: Notice) =>
  pageHtml(notice, [
    ...notice.warnings.map((warning) => tag("p", warning, "warning")),
    tableHtml(summaryTable(notice, "written")),
    ...noticeSections(notice).map(({ heading, items }) => listHtml(heading, items)),
    ...notice.tables.map(tableHtml),
  ]);

export function reportHtml(document: ReportDocument, typeface: Typeface): string {
  const { front, origin, figures, tables, notes } = document;
  const figureHtml = ({ title, hint, drawing }: PrintedFigure, isWide: boolean) =>
    `<figure${isWide ? ' class="wide"' : ""}><figcaption>${tag("h2", title)}${tag("p", hint, "quiet")}</figcaption>${drawingElement(drawing, typeface)}</figure>`;
  const widest = Math.max(...figures.flat().map(({ drawing }) => drawing.width));
  const body = [
    tag("p", `${origin} ${front.removal}`, "quiet"),
    ...front.warnings.map((warning) => tag("p", warning, "warning")),
    headlinesHtml(front),
    tableHtml(summaryTable(front, "written")),
    '<div class="figures">',
    ...figures.flat().map((figure) => figureHtml(figure, figure.drawing.width === widest)),
    "</div>",
    ...tables.map(tableHtml),
    listHtml("Notes", notes),
  ];
  return pageHtml(front, body, fontFace(typeface));
}

function headlinesHtml(front: ReportSummary): string {
  const tiles = headlinesOf(front).map((each) => {
    const value = tag("strong", formatValue(each.value, each.unit, front.clock));
    const change = escaped(describeChange(each, front));
    return `<div>${tag("dt", each.label)}<dd>${value}${change}</dd></div>`;
  });
  return `<dl>${tiles.join("")}</dl>`;
}

function tableHtml(table: Table): string {
  const heading = tag("h2", table.title) + (table.hint ? tag("p", table.hint, "quiet") : "");
  if (table.rows.length === 0) return heading + tag("p", "None.");
  const [head, ...body] = writtenCells(table).map((cells, row) => {
    const written = cells.map((cell, i) =>
      tag(row === 0 ? "th" : "td", cell, table.columns[i].unit === "text" ? "text" : undefined),
    );
    return `<tr>${written.join("")}</tr>`;
  });
  return `${heading}<div class="rows"><table><thead>${head}</thead><tbody>\n${body.join("\n")}\n</tbody></table></div>`;
}
