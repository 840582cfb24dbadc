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
    `${file} is no table of ${noun}s. Head its columns with some of ${labelsOf(fields)}.`,
  );
}

/** The cells of these rows in the field's own unit. A column's is in its heading, or in a row under that. */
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

/** The first column of text, unless one of numbers is headed as the names. Else a first column that is no field. */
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

/** From a file's columns, by their headings. */
export function rowsFrom<Key extends string>(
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

  const lacking = table.fields.filter((field) => !found.has(field));
  const blanks = converted.flatMap(({ cells }) => cells.filter((cell) => amountIn(cell) === ""));
  const ignored = others
    .filter((column) => ![...found.values()].includes(column))
    .map(({ label }) => `"${label}"`);
  const remarks = [
    ...(names ? [] : ["the rows are numbered, as no column has their names"]),
    ...(lacking.length > 0 ? [`usual values stand in for ${labelsOf(lacking)}`] : []),
    ...(blanks.length > 0
      ? [`usual values stand in for ${counted(blanks.length, "empty cell")}`]
      : []),
    ...converted.flatMap(({ label, factor }) =>
      factor === 1 ? [] : `"${label}" is multiplied by ${formatNumber(factor)}`,
    ),
    ...(ignored.length > 0
      ? [`${listed.format(ignored)} ${ignored.length > 1 ? "are" : "is"} not used`]
      : []),
  ];
  return { rows: rowsOf(table, given, file), remarks };
}
