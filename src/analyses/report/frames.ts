import { DataFrame, merge } from "danfojs";

// The only module that uses danfojs. danfojs is correct only for integer keys and finite values, so
// it is given nothing else. It also reorders rows, so each row carries its index.

const frameOf = (columns: string[], rows: number[][]) => new DataFrame(rows, { columns });

/** For each key on the left, the values of every row on the right that has it. */
export function leftJoin(keys: number[], right: [key: number, value: number][]): number[][] {
  const found = keys.map((): number[] => []);
  if (keys.length === 0 || right.length === 0) return found;
  const joined = merge({
    left: frameOf(
      ["key", "row"],
      keys.map((key, row) => [key, row]),
    ),
    right: frameOf(["key", "value"], right),
    on: ["key"],
    how: "left",
  });
  for (const [, row, value] of joined.values as number[][])
    if (!Number.isNaN(value)) found[row].push(value);
  return found;
}

/** Adds up the given rows of each column into `count` groups. */
export function sumByGroup<Columns extends Record<string, Float64Array>>(
  columns: Columns,
  rows: number[],
  groupOf: ArrayLike<number>,
  count: number,
): Columns {
  const names = Object.keys(columns);
  const sums = names.map(() => new Float64Array(count));
  if (rows.length > 0) {
    const data = rows.map((row) => [groupOf[row], ...names.map((name) => columns[name][row])]);
    const summed = frameOf(["group", ...names], data)
      .groupby(["group"])
      .col(names)
      .sum();
    for (const [group, ...values] of summed.values as number[][])
      for (const [i, value] of values.entries()) sums[i][group] = value;
  }
  return Object.fromEntries(names.map((name, i) => [name, sums[i]])) as Columns;
}
