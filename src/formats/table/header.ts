import { mode } from "d3-array";
import { isSacctHeader, isSacctName } from "../slurm/columns";
import { readDate } from "../values/dates";
import { meansUnknown, readNumber } from "../values/numbers";
import { meaningsOf, plainName, unitOfWord } from "./names";
import type { RawCell } from "./raw-column";

/** A header lies within this many rows of the top. */
export const ROWS_SEARCHED = 200;
const FULL_SHARE = 0.6;
const FULL_ROWS_SEARCHED = 8;

export interface Header {
  /** Numbers from 1, if the table has no header. */
  names: string[];
  headless: boolean;
  /** How many of the rows are titles, and how many are titles or header. */
  titles: number;
  skipped: number;
}

export const textOf = (cell: RawCell) => String(cell ?? "").trim();

/** Blank, or a rule of dashes. */
export function isEmptyRow(cells: RawCell[]): boolean {
  for (const cell of cells) if (!/^(:?[-=+]{3,}:?)?$/.test(textOf(cell))) return false;
  return true;
}

export function isValue(cell: RawCell): boolean {
  const text = textOf(cell);
  if (typeof cell !== "string" || text === "") return text !== "";
  if (!/\p{N}/u.test(text)) return false;
  const number = readNumber(text, "point") ?? readNumber(text, "comma");
  return (
    (number !== undefined && !meansUnknown(text)) || /^[\d:-]+:\d\d$/.test(text) || !!readDate(text)
  );
}

/** The number of known column names in a row. Zero if the row holds a number or a date. */
export function countKnownNames(cells: RawCell[]): number {
  if (cells.some(isValue)) return 0;
  return cells.map(textOf).filter((name) => isSacctName(name) || meaningsOf(name).length > 0)
    .length;
}

/** The most common number of cells, and the larger of two that are as common. */
export function commonestWidth(rows: RawCell[][]): number {
  const widths = rows.filter((cells) => !isEmptyRow(cells)).map(({ length }) => length);
  return mode(widths.sort((a, b) => b - a)) ?? 0;
}

/** Finds the row of names among a table's first rows, below any titles and notes. */
export function findHeader(rows: RawCell[][]): Header {
  const width = commonestWidth(rows);
  const filled = (cells: RawCell[]) => cells.filter((cell) => textOf(cell) !== "").length;
  const fits = (cells: RawCell[]) => Math.abs(cells.length - width) <= 1 && !isEmptyRow(cells);
  const known = rows.map((cells) =>
    fits(cells) || isSacctHeader(cells.map(textOf)) ? countKnownNames(cells) : 0,
  );
  const fullest = Math.max(...rows.filter(fits).map(filled));
  const full = rows.filter((cells) => fits(cells) && filled(cells) >= FULL_SHARE * fullest);
  // Skip the last row, which would be a header with no data under it.
  const searched = Math.min(FULL_ROWS_SEARCHED, Math.max(1, full.length - 1));
  const wordy = full.slice(0, searched).filter((cells) => !cells.some(isValue));
  const byShape =
    wordy.find(({ length }) => length === width) ?? (width > 2 ? wordy[0] : undefined);
  const mostKnown = Math.max(...known);
  const at = mostKnown >= 2 ? known.indexOf(mostKnown) : rows.indexOf(byShape ?? []);
  if (at < 0) {
    const titles = rows.findIndex((cells) => cells.length === width && cells.some(isValue));
    const names = Array.from({ length: width }, (_, i) => `${i + 1}`);
    return { names, headless: true, titles: Math.max(0, titles), skipped: Math.max(0, titles) };
  }

  const names = rows[at].map(textOf);
  const below = rows.slice(at + 1).filter((cells) => cells.length === width);
  // R writes a name for each row, and none for that column.
  if (
    names.length === width - 1 &&
    below.length > 0 &&
    below.every((cells, i) => textOf(cells[0]) === `${i + 1}`)
  ) {
    names.unshift("");
  }
  const units = (rows[at + 1] ?? []).map(textOf);
  const hasUnits =
    units.some(unitOfWord) &&
    units.every((unit) => !plainName(unit) || unitOfWord(unit) || /^[([].*[)\]]$/.test(unit));
  return {
    names: names.map((name, i) =>
      hasUnits && plainName(units[i] ?? "")
        ? `${name} (${units[i].replace(/[()[\]]/g, "")})`
        : name,
    ),
    headless: false,
    titles: at,
    skipped: at + (hasUnits ? 2 : 1),
  };
}
