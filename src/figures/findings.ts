import type { Clock } from "../math/calendar";
import { columnsOf, type Table, tablesCalled } from "./table";

/** Coverage this far below what was promised is worth a warning. */
const SHORTFALL = 0.05;

export const percent = (share: number) => `${Number((100 * share).toPrecision(6))}%`;

/** The end of a sentence on how often an interval or a bound held. */
export const coverageWarning = (coverage: number, promised: number) =>
  coverage < promised - SHORTFALL ? `, well short of the ${percent(promised)} promised` : "";

/** A run's conclusions, as sentences by topic. Each topic's first sentence is the main answer. */
export function findingsTable(clock: Clock, topics: Record<string, string[]>): Table {
  return {
    id: "findings",
    title: "Findings",
    clock,
    columns: columnsOf({ topic: ["Topic", "text"], finding: ["Finding", "text"] }),
    rows: Object.entries(topics).flatMap(([topic, findings]) =>
      findings.map((finding) => ({ topic, finding })),
    ),
  };
}

/** A result's findings, the tables across logs that go with them, and its other tables. */
export const findingsAndOthers = (tables: Table[]) => ({
  ...tablesCalled(tables, "findings"),
  paper: tables.filter(({ rowStyles }) => rowStyles),
  others: tables.filter(({ id, rowStyles }) => id !== "findings" && !rowStyles),
});
