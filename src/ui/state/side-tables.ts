import { group } from "d3-array";
import { isPrice, reportInputs, type TableRole } from "../../analyses/report/declaration";
import {
  closeSource,
  composeEdits,
  editView,
  sourceIn,
  transferWork,
} from "../../project/document";
import type { SavedView } from "../../project/saved";
import { type Action, change, currentDocument } from "./history";
import { joinTables } from "./joins";
import { announce } from "./notices";
import { useRoute } from "./route";
import { synced } from "./sync";
import { activeTrace, type OpenTrace, traceById, useWork } from "./traces";

export const sourceCalled = (inputs: SavedView["inputs"], role: TableRole) =>
  inputs.find(({ name }) => name === role)?.source;

/** Sets or clears one of the report's tables. Another side table resets the join columns. */
export function joinTable(
  { id }: OpenTrace,
  role: TableRole,
  source?: string,
  action: Action | string = "Choose a table",
): void {
  const { parameters = {}, inputs = [] } = sourceIn(currentDocument(), id)?.views?.report ?? {};
  const tables = { table: sourceCalled(inputs, "table"), rates: sourceCalled(inputs, "rates") };
  if (tables[role] === source) return;
  const { key, on, regroup, ...others } = parameters;
  change(
    action,
    editView(id, "report", {
      parameters: role === "table" ? others : parameters,
      inputs: reportInputs({ ...tables, [role]: source }),
    }),
  );
}

/** A table of nothing but keys and prices leaves the side table in its place. */
const roleOf = ({ fields }: OpenTrace): TableRole =>
  fields.length > 1 && fields.slice(1).every(({ label, unit }) => unit !== "text" && isPrice(label))
    ? "rates"
    : "table";

/**
 * Handles the side tables among newly opened datasets. Each replaces an open table of the same
 * name. One with job ids gives its columns to a log. Of the others, the first of each role goes to the
 * reports of the logs opened with it, or else to the report on screen. Returns the ids that may be brought on screen.
 */
export async function placeSideTables(ids: string[], action: Action): Promise<string[]> {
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
  await synced();
  const [log] = [...logs, shown].filter((each) => each?.info.kind === "jobs");
  const joined = await joinTables(tables, log, action, !reported);
  for (const id of joined) isPlaced.add(id);
  const left = tables.filter(({ id }) => !joined.includes(id));
  for (const [role, [first]] of group(left, roleOf))
    for (const log of logs.length === 0 && reported ? [shown] : logs)
      joinTable(log, role, first.id, action);
  return ids.filter(
    (id) => !isPlaced.has(id) && !(reported && tables.some((table) => table.id === id)),
  );
}
