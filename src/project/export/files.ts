import { dataCsv, figureData } from "../../figures/figure-data";
import { tableCsv } from "../../figures/table";
import type { NamedContent } from "../../formats/write/zip";
import { panelLetter } from "../../render/print/page";
import { drawingSvg } from "../../render/print/svg";
import type { Compute } from "../runs";
import type { Pin } from "../saved";
import type { FigureBuilder, FigureLayout, TableLayout } from "./figure-builder";
import { figureTexts, type Texts, tableTexts } from "./figure-texts";
import { matplotlibScript } from "./matplotlib";

export const FILE_KINDS = ["pdf", "svg", "data", "script", "text"] as const;

export type FileKind = (typeof FILE_KINDS)[number];

/** Only what LaTeX and every file system take without quoting. */
export function stemOf(name: string, fallback = "figure"): string {
  const plain = name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[^A-Za-z0-9]+/g, "-");
  return plain.slice(0, 60).replace(/^-|-$/g, "").toLowerCase() || fallback;
}

/** Numbered in the tray's order, which also keeps equal names apart. */
export function numberedStems(pins: Pin[]): string[] {
  return pins.map(
    ({ name }, i) => `${String(i + 1).padStart(String(pins.length).length, "0")}-${stemOf(name)}`,
  );
}

interface FileRequest<Layout = FigureLayout> {
  layout: Layout;
  stem: string;
  kinds: readonly FileKind[];
  warn(message: string): void;
}

/** The files of one figure. Each panel has its own data and script. */
export async function* filesOf(
  builder: FigureBuilder,
  compute: Compute,
  { layout, stem, kinds, warn }: FileRequest,
): AsyncIterable<NamedContent> {
  const { pin, panels, drawing, typeface } = layout;
  layout.warnings.forEach(warn);
  if (kinds.includes("pdf")) {
    const { drawingPdf } = await import("../../render/print/pdf");
    yield { name: `${stem}.pdf`, content: await drawingPdf(drawing, typeface) };
  }
  if (kinds.includes("svg")) yield { name: `${stem}.svg`, content: drawingSvg(drawing, typeface) };
  for (const [i, panel] of kinds.includes("data") ? panels.entries() : []) {
    const panelStem = panels.length > 1 ? `${stem}-${panelLetter(i)}` : stem;
    const data = figureData(await builder.withItems(panel, pin, compute));
    yield { name: `${panelStem}.csv`, content: dataCsv(data) };
    // Not plain NAME.py: a figure called "csv" would hide the module that the script imports.
    if (kinds.includes("script"))
      yield {
        name: `${panelStem}-redraw.py`,
        content: matplotlibScript(layout, panel, data, panelStem),
      };
  }
  if (kinds.includes("text")) yield* textFiles(figureTexts(layout, stem), stem, warn);
}

export function tableFiles({
  layout,
  stem,
  kinds,
  warn,
}: FileRequest<TableLayout>): NamedContent[] {
  return [
    ...(kinds.includes("data") ? [{ name: `${stem}.csv`, content: tableCsv(layout.table) }] : []),
    ...(kinds.includes("text") ? textFiles(tableTexts(layout, stem), stem, warn) : []),
  ];
}

function textFiles(texts: Texts, stem: string, warn: (message: string) => void): NamedContent[] {
  const { caption, methods, latex, bibtex, warnings } = texts;
  warnings.forEach(warn);
  return [
    { name: `${stem}.txt`, content: `${caption}\n\n${methods}\n` },
    { name: `${stem}.tex`, content: latex },
    ...(bibtex ? [{ name: `${stem}.bib`, content: bibtex }] : []),
  ];
}
