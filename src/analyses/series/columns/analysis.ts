import { sum } from "d3-array";
import type { Result, RunView } from "../../../contracts/analysis";
import { columnsOf, type Row, type Table } from "../../../figures/table";
import { sumOf, tallyOf } from "../../../query/aggregates";
import { quantilesOf } from "../../../query/quantiles";
import type { RowSet } from "../../../query/row-set";
import type { Jobs } from "../../../trace/jobs";

export function run(rows: Jobs): Result<undefined> {
  const names = rows.names();
  const values = { rows: rows.count, columns: names.length };
  return { values, tables: [columnsTable(rows, names)], columns: {}, notes: [], model: undefined };
}

export function present([{ jobs: rows, selection }]: RunView<unknown, undefined>[]) {
  return { tables: { columns: columnsTable(rows, rows.names(), selection.rows()) } };
}

export function columnsTable(rows: Jobs, names: string[], selected?: RowSet): Table {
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
      const counts = tallyOf(selected, column.codes, column.texts.length);
      return { ...blank, known: sum(counts), distinct: counts.filter(Boolean).length };
    }
    const { count, mean } = sumOf(selected, rows.values(name));
    if (count === 0) return { ...blank, known: 0 };
    const [least, median, most] = quantilesOf(selected, rows.values(name), 0, 0.5, 1);
    return { ...blank, known: count, least, median, mean, most };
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
