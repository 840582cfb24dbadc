import type { Cell } from "../trace/columns";
import { InputError } from "../trace/errors";
import { counted, formatNumber, listed, NAMES_HEADING, TOTAL } from "../trace/format";
import { amountIn, type NumberField, rowsOf, type StudyTable } from "./study-tables";

interface FileColumn {
  label: string;
  cells: Cell[];
}

const spaced = (heading: string) => heading.replaceAll("_", " ");
const labelsOf = (fields: NumberField<string>[]) => listed.format(fields.map(({ label }) => label));

function columnsByField({ fields, noun }: StudyTable, columns: FileColumn[], file: string) {
  const found = new Map<NumberField<string>, FileColumn>();
  for (const column of columns) {
    const field = fields.find(({ heading }) => heading.test(spaced(column.label)));
    if (!field) continue;
    const other = found.get(field);
    if (other)
      throw new InputError(
        `In ${file}, both "${other.label}" and "${column.label}" could be ${field.label}. Remove or rename one.`,
      );
    found.set(field, column);
  }
  if (found.size > 0) return found;
  throw new InputError(
    `${file} is not a table of ${noun}s. Its column headings should include some of ${labelsOf(fields)}.`,
  );
}

/**
 * Converts a column's cells to the field's unit. The column's unit is read from its heading, or
 * from a row of units below that.
 */
function convert({ key, units = [] }: NumberField<string>, column: FileColumn, rows: number[]) {
  const { label } = column;
  const heading = spaced(`${label} ${rows.includes(0) ? "" : column.cells[0]}`);
  const factor = units.reduce((all, [unit, each]) => (unit.test(heading) ? all * each : all), 1);
  const cells = rows.map((row) => {
    const value = Number(amountIn(column.cells[row]));
    return value && factor !== 1 ? Number((factor * value).toPrecision(12)) : column.cells[row];
  });
  return { key, label, factor, cells };
}

/**
 * The column of row names: the first that holds text or is headed as names, or else the first
 * column if it is not a field.
 */
function namesAmong({ fields }: StudyTable, columns: FileColumn[]): FileColumn | undefined {
  const [first] = columns;
  const isField = ({ label }: FileColumn) =>
    fields.some(({ heading }) => heading.test(spaced(label)));
  const hasNumbers = ({ cells }: FileColumn) => cells.some((cell) => Number(amountIn(cell)) > 0);
  const holdsText = (column: FileColumn) =>
    column.cells.some((cell) => /\p{L}/u.test(`${cell ?? ""}`)) &&
    !(column !== first && isField(column) && hasNumbers(column));
  return (
    columns.find((column) => NAMES_HEADING.test(column.label) || holdsText(column)) ??
    (isField(first) ? undefined : first)
  );
}

/** Reads a study table from a file, matching columns to fields by their headings. */
export function rowsFromFile<Key extends string>(
  table: StudyTable<Key>,
  columns: FileColumn[],
  file: string,
) {
  const names = namesAmong(table, columns);
  const others = columns.filter((column) => column !== names);
  const found = columnsByField(table, others, file);
  // Neither a row of totals nor one of units is a row of the table.
  const entries = [...columns[0].cells.keys()].filter((row) => {
    const name = `${names?.cells[row] ?? ""}`.trim();
    return name ? !TOTAL.test(name) : others.some(({ cells }) => /\d/.test(`${cells[row]}`));
  });
  const converted = Array.from(found, ([field, column]) => convert(field, column, entries));
  const given = entries.map((row, i) => ({
    name: names?.cells[row],
    ...Object.fromEntries(converted.map(({ key, cells }) => [key, cells[i]])),
  }));

  const lacking = table.fields.filter((field) => !found.has(field) && !field.isOptional);
  const blanks = converted.flatMap(({ cells }) => cells.filter((cell) => amountIn(cell) === ""));
  const ignored = others
    .filter((column) => ![...found.values()].includes(column))
    .map(({ label }) => `"${label}"`);
  const remarks = [
    ...(names ? [] : ["the rows are numbered, as no column has their names"]),
    ...(lacking.length > 0 ? [`defaults are used for ${labelsOf(lacking)}`] : []),
    ...(blanks.length > 0 ? [`defaults are used for ${counted(blanks.length, "empty cell")}`] : []),
    ...converted.flatMap(({ label, factor }) =>
      factor === 1 ? [] : `"${label}" is multiplied by ${formatNumber(factor)}`,
    ),
    ...(ignored.length > 0
      ? [`${listed.format(ignored)} ${ignored.length > 1 ? "are" : "is"} not used`]
      : []),
  ];
  return { rows: rowsOf(table, given, file), remarks };
}
