import type { OpenTrace } from "./traces";
import { changeView } from "./views";

export const tableInput = (source?: string) => (source ? [{ name: "table", source }] : []);

/** Gives a log's report another side table, or none. What was chosen for the one before is forgotten. */
export function joinTable({ id, views }: OpenTrace, table?: string): void {
  const { key, on, regroup, ...parameters } = views.report?.parameters ?? {};
  changeView(id, "report", { parameters, inputs: tableInput(table) });
}
