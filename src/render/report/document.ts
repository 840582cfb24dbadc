import type { ReportFront } from "../../figures/report";
import type { Table } from "../../figures/table";
import type { Drawing } from "../drawing";

/** An A4 page, in points. */
export const PAGE = { width: 595.28, height: 841.89, margin: 44, gutter: 18 };
export const TEXT_WIDTH = PAGE.width - 2 * PAGE.margin;

export interface PrintedFigure {
  title: string;
  hint: string;
  /** As wide as the text, or as one of two columns. */
  drawing: Drawing;
}

/** A usage report, ready to be written as a page, a PDF or a workbook. */
export interface ReportDocument {
  front: ReportFront;
  /** Which log it is from, and which jobs are selected. */
  origin: string;
  /** In rows of one or two. */
  figures: PrintedFigure[][];
  /** Without the summary, which `front` gives. */
  tables: Table[];
  notes: string[];
}
