import {
  closeSource,
  composeEdits,
  editView,
  sourceIn,
  transferWork,
} from "../../project/document";
import { type Action, change, currentDocument } from "./history";
import { announce } from "./notices";
import { useRoute } from "./route";
import { activeTrace, type OpenTrace, traceById, useWork } from "./traces";

export const tableInput = (source?: string) => (source ? [{ name: "table", source }] : []);

/** Gives a log's report another side table, or none. What was chosen for the one before is forgotten. */
export function joinTable(
  { id }: OpenTrace,
  table?: string,
  action: Action | string = "Choose a side table",
): void {
  const { report } = sourceIn(currentDocument(), id)?.views ?? {};
  if (report?.inputs.at(0)?.source === table) return;
  const { key, on, regroup, ...parameters } = report?.parameters ?? {};
  change(action, editView(id, "report", { parameters, inputs: tableInput(table) }));
}

/**
 * Of datasets that were just opened, a side table replaces an open one of its name. It joins the
 * logs that came with it, or else the one whose report is on screen. Gives those that may be shown.
 */
export function placeSideTables(ids: string[], action: Action): string[] {
  const opened = ids.flatMap((id) => traceById(id) ?? []);
  const [tables, logs] = ["table", "jobs"].map((kind) =>
    opened.filter(({ info }) => info.kind === kind),
  );
  const isPlaced = new Set<string>();
  for (const { id, info } of tables) {
    const older = useWork
      .getState()
      .open.filter((each) => each.info.kind === "table" && each.info.name === info.name)
      .filter((each) => !ids.includes(each.id));
    for (const old of older) {
      change(action, composeEdits(transferWork(old.id, id), closeSource(old.id)));
      announce(`${info.name} has replaced the open table of that name. Undo brings that one back.`);
      isPlaced.add(id);
    }
  }
  const shown = activeTrace();
  const reported = useRoute.getState().view === "report" && shown?.info.kind === "jobs";
  if (tables.length > 0)
    for (const log of logs.length === 0 && reported ? [shown] : logs)
      joinTable(log, tables[0].id, action);
  return ids.filter(
    (id) => !isPlaced.has(id) && !(reported && tables.some((table) => table.id === id)),
  );
}
