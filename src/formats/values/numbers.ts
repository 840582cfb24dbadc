import { type CellReader, type RawColumn, sampleOf } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";

type Mark = "point" | "comma";

const NO_VALUE =
  /^(-+|–|\?|#?n\/?a|nan|nat|none|null|unknown|undefined|invalid|unlimited|infinite|[+-]?inf(inity)?|partition_limit|-\/-)$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([ '’]\d{3})+([.,]\d*)?$/;
const WITH_POINT = /^[+-]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const WITH_COMMA = /^[+-]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)(e[+-]?\d+)?$/i;
const LONGEST_NUMBER = 60;

/** The words that tools write for a value that is not there. */
export const meansUnknown = (text: string) => NO_VALUE.test(text);

/** NaN if it means unknown, and undefined if it is no number. */
export function readNumber(written: string, mark: Mark): number | undefined {
  if (written.length > LONGEST_NUMBER) return undefined;
  if (meansUnknown(written)) return NaN;
  const typed = written.normalize("NFKC").replace("−", "-").replace(/ ?%$/, "");
  const text = GROUPED.test(typed) ? typed.replace(/[ '’]/g, "") : typed;
  if (!(mark === "point" ? WITH_POINT : WITH_COMMA).test(text)) return undefined;
  const value = Number(
    mark === "point" ? text.replaceAll(",", "") : text.replaceAll(".", "").replace(",", "."),
  );
  return Number.isFinite(value) ? value : undefined;
}

export const isNumber = (text: string) =>
  (readNumber(text, "point") ?? readNumber(text, "comma")) !== undefined;

/** Whether it holds numbers, and nothing else but unknowns. */
function isNumeric(column: RawColumn): boolean {
  return (
    !column.hasDates &&
    !column.hasClocks &&
    column.texts.every(isNumber) &&
    (column.hasNumbers || !column.texts.every(meansUnknown))
  );
}

/** Whether it is a column of numbers, even if a few cells are spoilt. */
export function holdsNumbers(column: RawColumn): boolean {
  const known = sampleOf(column).filter((cell) => cell !== "" && !meansUnknown(cell));
  return known.length > 0 ? known.filter(isNumber).length > 0.8 * known.length : isNumeric(column);
}

/** Whether the point may be a thousands separator, as in 1.234. */
const mayBeGrouped = (value: number, decimals: number) =>
  decimals === 3 && Math.abs(value) >= 1 && Math.abs(value) < 1000;

interface Evidence {
  point: boolean;
  comma: boolean;
  /** A cell whose value depends on the decimal mark. */
  ambiguous?: string;
}

/** The number in a cell such as `1,5 h`. */
const amountIn = (text: string) => text.replace(/(?<=\d) ?[a-z]+$/i, "");

function evidenceIn(column: RawColumn, commasMayBeMarks: boolean): Evidence {
  const evidence: Evidence = { point: false, comma: false };
  for (const text of column.texts) {
    if (!/[.,]/.test(text)) continue;
    const [asPoint, asComma] = [
      readNumber(amountIn(text), "point"),
      readNumber(amountIn(text), "comma"),
    ];
    if (asPoint !== undefined && asComma !== undefined) {
      if (text.includes(",")) evidence.ambiguous ??= text;
    } else if (asPoint !== undefined) evidence.point = true;
    else if (asComma !== undefined) evidence.comma = true;
  }
  if (!column.hasNumbers || !(commasMayBeMarks || evidence.ambiguous)) return evidence;
  column.read({
    date: () => NaN,
    text: () => NaN,
    number(value, decimals) {
      if (!mayBeGrouped(value, decimals)) evidence.point ||= decimals > 0;
      else if (commasMayBeMarks) evidence.ambiguous ??= value.toFixed(decimals);
      return value;
    },
  });
  return evidence;
}

/** Decided by the column's cells, else by the table's other numbers. `mark` is unset if ambiguous. */
function decimalMark(table: RawTable, column: RawColumn): { mark?: Mark; ambiguous?: string } {
  if (table.settings.decimal) return { mark: table.settings.decimal };
  // A spreadsheet that writes decimal commas separates with semicolons or tabs.
  const commasMayBeMarks = table.delimiter === ";" || table.delimiter === "\t";
  const columnEvidence = evidenceIn(column, commasMayBeMarks);
  table.decided.decimals ??= new Map();
  const { decimals } = table.decided;
  if (columnEvidence.comma !== columnEvidence.point)
    decimals.set(column.name, columnEvidence.comma ? "comma" : "point");
  if (decimals.has(column.name)) return { mark: decimals.get(column.name) };
  if (!columnEvidence.ambiguous) return { mark: "point" };
  const all = table.columns.filter(isNumeric).map((each) => evidenceIn(each, true));
  const [point, comma] = [all.some((each) => each.point), all.some((each) => each.comma)];
  if (point !== comma) return { mark: comma ? "comma" : "point" };
  return table.delimiter === ";" || columnEvidence.ambiguous.includes(",")
    ? columnEvidence
    : { mark: "point" };
}

export const isClearlyNumeric = (table: RawTable, column: RawColumn) =>
  isNumeric(column) && decimalMark(table, column).mark !== undefined;

/**
 * Reads numbers with the column's decimal mark. If that is ambiguous it asks, unless they are
 * `whole`.
 */
export function numberReader(table: RawTable, column: RawColumn, whole = false): CellReader {
  const {
    ambiguous = "",
    mark = whole ? (ambiguous.includes(",") ? "point" : "comma") : undefined,
  } = decimalMark(table, column);
  if (!mark) {
    throw table.ask(
      "decimal",
      `has ${ambiguous} in ${column.name}, which is ambiguous: its decimal mark may be a point or a comma.`,
    );
  }
  return {
    number: (value, decimals) =>
      mark === "comma" && mayBeGrouped(value, decimals) ? Math.round(1000 * value) : value,
    date: () => undefined,
    text: (text) => readNumber(text, mark),
  };
}

export function numbersOf(table: RawTable, column: RawColumn, whole = false): Float64Array {
  return table.read(column, "a number", numberReader(table, column, whole));
}

/** All NaN if the table has no such column. */
export function numbersNamed(table: RawTable, name: string): Float64Array {
  const column = table.find(name);
  return column ? numbersOf(table, column) : new Float64Array(table.count).fill(NaN);
}

/** Slurm's mark for "no value" in 32 bits. The next number is "infinite". As times they fall in 2106. */
export const SLURM_NO_VALUE = 0xfffffffe;

/** How many numbers some inclusive ranges hold, such as `0-3` and `7`. */
export function countInRanges(ranges: string[]): number {
  return ranges.reduce((sum, range) => {
    const [from, to = from] = range.split("-").map(Number);
    return sum + to - from + 1;
  }, 0);
}
