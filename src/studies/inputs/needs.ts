import type { Need } from "../../contracts/study-card";
import { rowsIn, type StudyTable, type TableRow } from "../../contracts/study-tables";
import { listed } from "../../trace/format";
import type { z } from "../../trace/zod";
import { INSTANCES } from "./tables";

/** An input that no format records. */
export const unrecorded = (input: string): Need => ({
  input,
  standIn: `made-up ${input}`,
  isMet: () => false,
});

/** Series that are given beside the trace, or in its place. */
export const seriesOf = (what: string): Need => ({
  input: `series of ${what}`,
  standIn: `made-up ${what}`,
  how: `give series of ${what}`,
  isMet: ({ kind, hasSeries }) => hasSeries || kind === "series",
});

/** Whether a cell in one of these columns is neither the example's nor the default of an empty cell. */
export function hasOwnCells<Key extends string>(
  table: StudyTable<Key>,
  rows: TableRow<Key>[],
  keys: NoInfer<Key>[],
) {
  const fields = table.fields.filter(({ key }) => keys.includes(key));
  return rows.some((row) => {
    const example = rowsIn(table).find(({ name }) => name === row.name);
    const numbers: Record<Key, number> = row;
    return fields.some(
      ({ key, defaults }) => ![defaults(numbers), example?.[key]].includes(row[key]),
    );
  });
}

export const ownColumns = <Key extends string>(
  table: StudyTable<Key>,
  keys: NoInfer<Key>[],
  what: string,
): Need => ({
  input: `your own ${what}`,
  standIn: `example ${what}`,
  how: `give your own ${what} in the table \`${table.id}\``,
  isMet: ({ rowsOf }) => hasOwnCells(table, rowsOf(table), keys),
});

export const OWN_PRICES = ownColumns(INSTANCES, ["price"], "prices");

/** Met once one of these parameters is no longer its default, which is only an example. */
export function ownValues<Shape extends Record<string, z.ZodType>>(
  assumptions: Shape,
  names: (keyof Shape & string)[],
  what: string,
): Need {
  return {
    input: `your own ${what}`,
    standIn: `example ${what}`,
    how: `set ${listed.format(names.map((name) => `\`${name}\``))} to what you have measured`,
    isMet: ({ parameters }) =>
      names.some(
        (name) =>
          parameters[name] !== undefined && parameters[name] !== assumptions[name].parse(undefined),
      ),
  };
}
