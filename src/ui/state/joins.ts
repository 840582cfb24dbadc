import { greatest } from "d3-array";
import { editSource, keyOf } from "../../project/document";
import { fileNameOf } from "../../trace/method-names";
import { session } from "../../workers/client";
import { type Action, change } from "./history";
import { announce, notify } from "./notices";
import { synced } from "./sync";
import { type OpenTrace, useWork } from "./traces";

const stemOf = ({ info }: OpenTrace) =>
  fileNameOf(info.name)
    .toLowerCase()
    .replace(/(\.[a-z]\w*)+$/, "");

/** The log whose name begins the table's, as `KTH.swf` does `KTH-predictions.csv`, or the other way round. */
function namesake(table: OpenTrace, logs: OpenTrace[]): OpenTrace | undefined {
  const words = (trace: OpenTrace) => stemOf(trace).split(/[^\p{L}\p{N}]+/u);
  const shared = (log: OpenTrace) => {
    const differs = words(log).findIndex((word, i) => word !== words(table)[i]);
    return differs < 0 ? words(log).length : differs;
  };
  const best = greatest(logs, shared);
  return best && shared(best) > 0 && logs.filter((log) => shared(log) === shared(best)).length === 1
    ? best
    : undefined;
}

/**
 * Joins each table of job ids to the logs that have it already, else to the log that it is named after,
 * else to `shown`. One that was only read again goes to no other log. Returns the ids of the tables that were joined.
 */
export async function joinTables(
  tables: OpenTrace[],
  shown: OpenTrace | undefined,
  action: Action,
  isNew = true,
) {
  const accounts: string[] = [];
  const joined: string[] = [];
  for (const table of tables) {
    const logs = useWork.getState().open.filter(({ info }) => info.kind === "jobs");
    const users = logs.filter(({ computed }) =>
      computed.some((column) => column.table === table.id),
    );
    for (const log of users.length > 0 || !isNew
      ? users
      : [namesake(table, logs) ?? shown ?? []].flat()) {
      const plan = await session.planJoin(log.id, table.id).catch(notify);
      if (!plan) continue;
      const reading = keyOf(table.settings) === "{}" ? undefined : keyOf(table.settings);
      const computed = plan.computed.map((column) =>
        column.table === table.id && reading ? { ...column, reading } : column,
      );
      change(
        action,
        editSource(log.id, () => ({ computed })),
      );
      await synced();
      accounts.push(logs.length > 1 ? `${log.info.name}: ${plan.account}` : plan.account);
      joined.push(table.id);
    }
  }
  if (accounts.length > 0) announce(accounts.join(" "));
  return joined;
}
