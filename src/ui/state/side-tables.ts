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

/** Sets or clears the report's side table, and resets the join columns. */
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
 * Handles the side tables among newly opened datasets. Each replaces an open table of the same
 * name. The first is joined to the logs opened with it, or else to the log whose report is on
 * screen. Returns the ids that may be brought on screen.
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
