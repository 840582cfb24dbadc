import { min } from "d3-array";
import type { Result, RunView } from "../../../contracts/analysis";
import { columnsOf, type Row, type Table } from "../../../figures/table";
import { tally } from "../../../math/bins";
import type { Mask } from "../../../math/mask";
import { knownValues, quantile, totals } from "../../../math/statistics";
import type { Jobs } from "../../../trace/jobs";

export function run(rows: Jobs): Result<undefined> {
  const names = rows.names();
  const values = { rows: rows.count, columns: names.length };
  return { values, tables: [columnsTable(rows, names)], columns: {}, notes: [], model: undefined };
}

export function present([{ jobs: rows, selection }]: RunView<unknown, undefined>[]) {
  return { tables: { columns: columnsTable(rows, rows.names(), selection.rows()?.mask) } };
}

export function columnsTable(rows: Jobs, names: string[], mask?: Mask): Table {
  const describe = (name: string): Row => {
    const column = rows.find(name);
    const blank = {
      column: rows.label(name),
      key: name,
      distinct: null,
      least: null,
      median: null,
      mean: null,
      most: null,
    };
    if (column?.kind === "text") {
      const counts = tally(column.codes, column.texts.length, mask);
      return { ...blank, known: totals(counts).sum || 0, distinct: counts.filter(Boolean).length };
    }
    const known = knownValues(rows.numbers(name), mask);
    if (known.length === 0) return { ...blank, known: 0 };
    const { mean, max } = totals(known);
    return {
      ...blank,
      known: known.length,
      least: min(known) ?? null,
      median: quantile(known, 0.5),
      mean,
      most: max,
    };
  };
  return {
    id: "columns",
    title: "Columns",
    hint: "Summary of each column's known values",
    clock: rows.clock,
    columns: columnsOf({
      column: ["Column", "text"],
      key: ["Name in filters", "text"],
      known: ["Known", "count"],
      ...(names.some((name) => rows.find(name)?.kind === "text") && {
        distinct: ["Distinct values", "count"],
      }),
      least: ["Minimum", "number"],
      median: ["Median", "number"],
      mean: ["Mean", "number"],
      most: ["Maximum", "number"],
    }),
    rows: names.map(describe),
  };
}
