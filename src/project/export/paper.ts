import { POINTS_PER_INCH, WIDEST_COLUMN } from "../../figures/style";
import type { NamedContent } from "../../formats/write/zip";
import type { Compute } from "../runs";
import type { Pin } from "../saved";
import type { FigureBuilder } from "./figure-builder";
import { figureTexts, type Texts, tableTexts } from "./figure-texts";
import { type FileKind, filesOf, tableFiles } from "./files";
import { distinct } from "./methods-text";

/** A column of IEEE's, with a little to spare. A wider figure that does not span the page is for one column. */
const NARROW = 3.6 * POINTS_PER_INCH;

export interface PinFiles {
  pin: Pin;
  files: NamedContent[];
  texts: Texts;
}

/** The files of one pinned figure or table. */
export async function filesOfPin(
  builder: FigureBuilder,
  compute: Compute,
  pin: Pin,
  request: { stem: string; kinds: readonly FileKind[]; warn(message: string): void },
): Promise<PinFiles> {
  if (pin.table) {
    const layout = await builder.layOutTable(pin, compute);
    return {
      pin,
      files: tableFiles({ layout, ...request }),
      texts: tableTexts(layout, request.stem),
    };
  }
  const layout = await builder.layOut(pin, compute);
  const files: NamedContent[] = [];
  for await (const file of filesOf(builder, compute, { layout, ...request })) files.push(file);
  return { pin, files, texts: figureTexts(layout, request.stem) };
}

/** A document that sets every figure and table with their methods, and needs only a plain LaTeX. */
export function paperFiles(all: PinFiles[]): NamedContent[] {
  const isOneColumn = all.some(
    ({ pin }) => pin.style.width > NARROW && pin.style.width <= WIDEST_COLUMN,
  );
  const entries = distinct(all.flatMap(({ texts }) => texts.entries));
  const lines = [
    `\\documentclass[${isOneColumn ? "onecolumn" : "twocolumn"}]{article}`,
    "\\usepackage[textwidth=7.17in,textheight=9.5in,columnsep=0.16in]{geometry}",
    "\\usepackage{graphicx,booktabs}",
    "\\renewcommand{\\topfraction}{0.95}\\renewcommand{\\textfraction}{0.05}",
    "\\setcounter{topnumber}{4}\\setcounter{totalnumber}{6}\\sloppy",
    "\\begin{document}",
    // LaTeX holds only so many floats at a time.
    ...all.map(({ texts }, i) => texts.float + (i % 12 === 11 ? "\\clearpage\n" : "")),
    "\\section*{Methods}",
    ...distinct(all.map(({ texts }) => `${texts.latexMethods}\n`)),
    ...(entries.length > 0 ? ["\\bibliographystyle{plain}", "\\bibliography{paper}"] : []),
    "\\end{document}\n",
  ];
  return [
    { name: "paper.tex", content: lines.join("\n") },
    ...(entries.length > 0 ? [{ name: "paper.bib", content: entries.join("\n") }] : []),
  ];
}
