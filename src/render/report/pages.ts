import { max, sum } from "d3-array";
import {
  describeChange,
  headlinesOf,
  type ReportSummary,
  summaryTable,
} from "../../figures/report";
import type { Table } from "../../figures/table";
import { formatValue } from "../../trace/format";
import type { Text } from "../drawing";
import { polyline, rectangle } from "../geometry";
import type { Typeface } from "../print/fonts";
import type { Placed } from "../print/pdf";
import { LEADING, paragraph, wrap } from "../print/text";
import { LIGHT } from "../theme";
import {
  CELL_PADDING,
  fitColumns,
  PAGE,
  type PrintedFigure,
  type ReportDocument,
  TEXT_WIDTH,
  writtenCells,
} from "./document";

/** In points. */
const SIZES = {
  title: 20,
  period: 11.5,
  heading: 11,
  figure: 14,
  text: 8.5,
  foot: 7,
};
const [SECTION_GAP, ROW_PADDING] = [14, 2];
const MAX_LINES_IN_A_CELL = 8;
const WARNING_BACKGROUND = "#fdeee3";

/** Something that stays on one page, measured from its own top left. */
interface Block {
  height: number;
  parts: Placed[];
  /** A table header, repeated above this block if the block starts a page. */
  head?: Block;
}

const gap = (height: number): Block => ({ height, parts: [] });

const moved = ({ parts }: Block, left: number, top: number) =>
  parts.map((part) => ({ ...part, left: part.left + left, top: part.top + top }));

const stacked = (...blocks: Block[]): Block =>
  blocks.reduce((above, block) => ({
    height: above.height + block.height,
    parts: [...above.parts, ...moved(block, 0, above.height)],
  }));

/** Places blocks side by side at the given offsets, aligned at the top or the bottom. */
function beside(blocks: Block[], lefts: number[], line: "top" | "bottom" = "top"): Block {
  const height = max(blocks, (block) => block.height) ?? 0;
  const parts = blocks.flatMap((block, i) =>
    moved(block, lefts[i], line === "top" ? 0 : height - block.height),
  );
  return { height, parts };
}

function drawn(shape: { d: string; fill?: string; stroke?: string }): Block {
  const groups = [{ shapes: [{ kind: "path" as const, lineWidth: 0.5, ...shape }] }];
  return { height: 0, parts: [{ left: 0, top: 0, textSize: SIZES.text, groups }] };
}

const rule = (stroke: string) =>
  drawn({
    d: polyline([
      [0, 0],
      [TEXT_WIDTH, 0],
    ]),
    stroke,
  });

interface TextOptions {
  width?: number;
  fill?: string;
  align?: Text["align"];
  bold?: boolean;
  maxLines?: number;
}

/** Lays out a report on A4 pages. */
export class ReportPages {
  readonly #regular: Typeface;
  readonly #bold: Typeface;

  constructor(regular: Typeface, bold: Typeface) {
    this.#regular = regular;
    this.#bold = bold;
  }

  layOut({ front, origin, figures, tables, notes }: ReportDocument): Placed[][] {
    const [firstNote, ...otherNotes] = notes.map((note) =>
      stacked(gap(3), this.#text(note, SIZES.text)),
    );
    const pages = paginate([
      this.#text(front.title, SIZES.title, { bold: true }),
      stacked(this.#text(`${front.period} · ${front.dates}`, SIZES.period), gap(4)),
      this.#text(`${origin} ${front.removal}`, SIZES.text, { fill: LIGHT.quietText }),
      ...front.warnings.map((warning) => this.#warning(warning)),
      this.#headlines(front),
      ...this.#table(summaryTable(front, "written")),
      ...figures.map((row) => this.#figures(row)),
      ...tables.flatMap((table) => this.#table(table)),
      stacked(this.#heading("Notes"), firstNote),
      ...otherNotes,
    ]);
    return pages.map((page, i) => {
      const foot = { fill: LIGHT.quietText, maxLines: 1 };
      const name = this.#text(`${front.title}, ${front.period}`, SIZES.foot, {
        ...foot,
        width: 0.8 * TEXT_WIDTH,
      });
      const number = this.#text(`Page ${i + 1} of ${pages.length}`, SIZES.foot, {
        ...foot,
        align: "right",
      });
      return [
        ...page,
        ...moved(beside([name, number], [0, 0]), PAGE.margin, PAGE.height - 0.75 * PAGE.margin),
      ];
    });
  }

  #text(text: string, size: number, options: TextOptions = {}): Block {
    const {
      width = TEXT_WIDTH,
      fill = LIGHT.ink,
      align = "left",
      bold,
      maxLines = Infinity,
    } = options;
    const typeface = bold ? this.#bold : this.#regular;
    const type = typeface.typeAt(size);
    const all = wrap(text, width, type);
    const lines =
      all.length > maxLines
        ? all.slice(0, maxLines).with(-1, `${all[maxLines - 1].slice(0, -2)}…`)
        : all;
    const shapes = paragraph(lines, { x: align === "right" ? width : 0, y: 0, align, fill }, type);
    const part = { left: 0, top: 0, textSize: size, groups: [{ shapes }], typeface };
    return { height: lines.length * LEADING * size, parts: [part] };
  }

  #heading(title: string, hint = "", width = TEXT_WIDTH): Block {
    return stacked(
      gap(SECTION_GAP),
      this.#text(title, SIZES.heading, { bold: true, width }),
      this.#text(hint, SIZES.text, { fill: LIGHT.quietText, width }),
      gap(2),
    );
  }

  #warning(warning: string): Block {
    const text = stacked(
      gap(3),
      this.#text(warning, SIZES.text, { width: TEXT_WIDTH - 14 }),
      gap(3),
    );
    const background = (width: number, fill: string) =>
      drawn({ d: rectangle([0, width], [0, text.height]), fill });
    return stacked(
      gap(5),
      beside(
        [background(TEXT_WIDTH, WARNING_BACKGROUND), background(2, LIGHT.alert), text],
        [0, 0, 8],
      ),
    );
  }

  #headlines(front: ReportSummary): Block {
    const headlines = headlinesOf(front);
    const width = TEXT_WIDTH / headlines.length;
    const quiet = { width: width - CELL_PADDING, fill: LIGHT.quietText };
    const values = headlines.map(({ value, unit }) => formatValue(value, unit, front.clock));
    const widest = max(values, this.#bold.typeAt(1).width) ?? 1;
    const size = Math.min(SIZES.figure, (width - SIZES.figure) / widest);
    const tiles = headlines.map((each, i) =>
      stacked(
        this.#text(each.label, SIZES.text, quiet),
        this.#text(values[i], size, {
          width,
          bold: true,
        }),
        this.#text(describeChange(each, front), SIZES.foot, quiet),
      ),
    );
    const row = beside(
      tiles,
      tiles.map((_, i) => i * width),
    );
    return stacked(gap(SECTION_GAP), rule(LIGHT.all), gap(7), row, gap(7), rule(LIGHT.all));
  }

  #figures(row: PrintedFigure[]): Block {
    const blocks = row.map(({ title, hint, drawing }) =>
      stacked(this.#heading(title, hint, drawing.width), {
        height: drawing.height,
        parts: [{ ...drawing, left: 0, top: 0 }],
      }),
    );
    return beside(blocks, [0, row[0].drawing.width + PAGE.gutter]);
  }

  #table(table: Table): Block[] {
    const heading = this.#heading(table.title, table.hint);
    if (table.rows.length === 0) return [stacked(heading, this.#text("None.", SIZES.text))];
    const [labels, ...rows] = writtenCells(table);
    const isText = table.columns.map(({ unit }) => unit === "text");
    const { size, widths } = fitColumns(labels, rows, isText, this.#regular.typeAt(1).width);
    const lefts = widths.map((_, i) => sum(widths.slice(0, i)) + CELL_PADDING);
    const line = (cells: string[], isHead: boolean) => {
      const blocks = cells.map((cell, i) =>
        this.#text(cell, size, {
          width: widths[i] - 2 * CELL_PADDING + 0.01,
          align: isText[i] ? "left" : "right",
          fill: isHead ? LIGHT.quietText : LIGHT.ink,
          maxLines: MAX_LINES_IN_A_CELL,
        }),
      );
      const under = rule(isHead ? LIGHT.quietText : LIGHT.rule);
      return stacked(
        gap(ROW_PADDING),
        beside(blocks, lefts, isHead ? "bottom" : "top"),
        gap(ROW_PADDING),
        under,
      );
    };
    const head = line(labels, true);
    const body = rows.map((cells) => ({ ...line(cells, false), head }));
    // A short table stays whole, and a long one never leaves its heading alone.
    const kept = body.length <= 12 ? body.length : 3;
    return [stacked(heading, head, ...body.slice(0, kept)), ...body.slice(kept)];
  }
}

function paginate(blocks: Block[]): Placed[][] {
  const pages: Placed[][] = [[]];
  let top = PAGE.margin;
  for (const given of blocks) {
    let block = given;
    if (top + block.height > PAGE.height - PAGE.margin) {
      pages.push([]);
      top = PAGE.margin;
      if (block.head) block = stacked(block.head, block);
    }
    pages[pages.length - 1].push(...moved(block, PAGE.margin, top));
    top += block.height;
  }
  return pages;
}
