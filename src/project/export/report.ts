import { describeScope } from "../../figures/describe";
import type { Figure } from "../../figures/figure";
import { DEFAULT_STYLE } from "../../figures/style";
import type { NamedContent } from "../../formats/write/zip";
import { boldSans, typefaceOf } from "../../render/print/fonts";
import {
  PAGE,
  type PrintedFigure,
  type ReportDocument,
  TEXT_WIDTH,
} from "../../render/report/document";
import { shortened } from "../../trace/format";
import { describeAccount } from "../../trace/row-account";
import { computeHere } from "../execution";
import { presentView } from "../presenting";
import { asInput } from "../recipes";
import type { Recipe } from "../saved";
import type { Workspace } from "../workspace";
import type { FigureBuilder } from "./figure-builder";
import { stemOf } from "./files";

export const REPORT_FORMATS = ["html", "pdf", "xlsx"] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number];

const WIDE = { width: TEXT_WIDTH, height: 130 };
const NARROW = { width: (TEXT_WIDTH - PAGE.gutter) / 2, height: 130 };

const [LONGEST_TITLE, TITLE_IN_A_FILE_NAME] = [100, 40];

interface ReportRequest {
  /** A current recipe of any one of the report's figures. */
  recipe: Recipe;
  format: ReportFormat;
  warn(message: string): void;
}

/** The whole usage report as one file. */
export async function reportFile(
  builder: FigureBuilder,
  workspaceOf: (source: string) => Workspace,
  { recipe, format, warn }: ReportRequest,
): Promise<NamedContent> {
  const { source, parameters, selection, inputs = [] } = recipe;
  const workspace = workspaceOf(source);
  const others = inputs.map((input) =>
    asInput(workspaceOf(input.source), input.name, input.source),
  );
  // Rename the sources, so that in a file a selection also narrows the table that it was made in.
  const clauses = selection.map((clause, i) => ({ ...clause, source: `${i}` }));
  const shown = await presentView(workspace, "report", parameters, clauses, { sizes: {} }, others);
  const { report: front, tables, notes = [] } = shown;
  if (!front) throw new Error("The analysis gave no report.");
  const { credit, rows } = workspace.info;
  // The command line names a log by its paths. Readers of the report need only the file names.
  const info = {
    ...workspace.info,
    name: workspace.info.name.replace(/(^| \+ )[^+]*[\\/](?=[^ ])/g, "$1"),
  };
  const document: ReportDocument = {
    front: {
      ...front,
      title: shortened(front.title, LONGEST_TITLE),
      warnings: [...(front.narrowing ? [front.narrowing] : []), ...front.warnings],
    },
    origin: describeScope({ ...workspace.state, info }, "", selection),
    figures: format === "xlsx" ? [] : await layOutFigures(builder, recipe, shown.figures),
    tables: tables.filter(({ id }) => id !== "summary"),
    notes: [...notes, `The log: ${describeAccount(rows)}.${credit ? ` Credit: ${credit}` : ""}`],
  };
  const name = `${stemOf(`${shortened(front.title, TITLE_IN_A_FILE_NAME)} ${front.period}`)}.${format}`;
  return { name, content: await WRITERS[format](document, warn) };
}

/** Figures over time get a row each, and the others go two to a row. */
async function layOutFigures(
  builder: FigureBuilder,
  recipe: Recipe,
  figures: Figure[],
): Promise<PrintedFigure[][]> {
  const rows: PrintedFigure[][] = [];
  for (const { id, title, hint, x } of figures.filter(({ missing }) => !missing)) {
    const size = x.unit === "time" ? WIDE : NARROW;
    // The heading says what the dates and the names are.
    const edits = { title: "", [size === WIDE ? "xLabel" : "yLabel"]: "" };
    const panels = [{ recipe: { ...recipe, figure: id }, edits }];
    const { drawing } = await builder.layOut(
      { name: title, panels, style: { ...DEFAULT_STYLE, ...size } },
      computeHere,
    );
    const last = rows.at(-1);
    const hasRoom = size === NARROW && last?.length === 1 && last[0].drawing.width === size.width;
    if (hasRoom) last.push({ title, hint, drawing });
    else rows.push([{ title, hint, drawing }]);
  }
  return rows;
}

type Writer = (document: ReportDocument, warn: ReportRequest["warn"]) => Promise<string | Blob>;

const WRITERS: Record<ReportFormat, Writer> = {
  html: async (document) =>
    (await import("../../render/report/html")).reportHtml(document, await typefaceOf("sans")),
  xlsx: async (document) => (await import("../../render/report/workbook")).reportXlsx(document),
  async pdf(document, warn) {
    const [{ ReportPages }, { pagesPdf }, regular, bold] = await Promise.all([
      import("../../render/report/pages"),
      import("../../render/print/pdf"),
      typefaceOf("sans"),
      boldSans(),
    ]);
    const pages = new ReportPages(regular, bold).layOut(document);
    const shapes = pages.flat().flatMap(({ groups }) => groups.flatMap((group) => group.shapes));
    const lacking = new Set(
      shapes.flatMap((shape) => (shape.kind === "text" ? regular.missingGlyphs(shape.text) : [])),
    );
    if (lacking.size > 0)
      warn(
        `The font ${regular.name} lacks ${[...lacking].join(" ")}, so the PDF shows boxes there. The HTML report does not.`,
      );
    return pagesPdf(pages, PAGE, regular, `${document.front.title}, ${document.front.period}`);
  },
};
