import { sum } from "d3-array";
import { TABLES, type TableId } from "../../trace/cluster/tables";
import { cellAt } from "../../trace/columns";
import { counted, formatNumber, listed } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { Completed } from "./infer/complete";
import { MILLI } from "./nodes";
import type { Site } from "./site";
import type { Workload } from "./workload";

const MOST_NAMED = 5;

/** As in "a, b and 7 more". */
export const someOf = (names: string[], count = names.length) =>
  listed.format([
    ...names.slice(0, MOST_NAMED),
    ...(count > MOST_NAMED ? [`${formatNumber(count - MOST_NAMED)} more`] : []),
  ]);

const TABLE_NOUNS: Record<TableId, string> = {
  nodes: "nodes",
  partitions: "partitions",
  settings: "priority weights",
  accounts: "account settings",
  qos: "QOS settings",
  outages: "outages",
};

/** Sentences on what the cluster is, and on how much of that is inferred or guessed. */
export function describeSite(
  { nodes, partitions }: Site,
  { inferred, addedPartitions }: Completed,
): string[] {
  const gpus = sum(nodes.gpus) / MILLI;
  const sizes = [
    counted(sum(nodes.cpus) / MILLI, "CPU"),
    ...(gpus > 0 ? [counted(gpus, "GPU")] : []),
  ];
  const nouns = (ids: TableId[]) =>
    listed.format(ids.filter((id) => inferred.includes(id)).map((id) => TABLE_NOUNS[id]));
  const [shown, guessed] = [
    nouns(["nodes", "partitions", "outages"]),
    nouns(["settings", "accounts", "qos"]),
  ];
  return [
    `The cluster has ${counted(nodes.names.length, "node")} in ${counted(partitions.length, "partition")}, with ${listed.format(sizes)}.`,
    ...(shown ? [`Its ${shown} are inferred from the log.`] : []),
    ...(guessed ? [`The log does not show ${guessed}, so these are guessed.`] : []),
    ...(addedPartitions.length > 0
      ? [
          `The description lacks the log's ${someOf(addedPartitions)}, so that is inferred from where its jobs ran.`,
        ]
      : []),
  ];
}

export const describeMisfits = (log: Jobs, { misfits }: Pick<Workload, "misfits">) =>
  Array.from(misfits, ([cause, rows]) => {
    const ids = rows
      .slice(0, MOST_NAMED)
      .map((row) => String(cellAt(log.find("id"), row) ?? row + 1));
    return `${counted(rows.length, "job")} can never start, and ${rows.length === 1 ? "is" : "are"} left out (${someOf(ids, rows.length)}): for each, ${cause}.`;
  });

/** The export that would replace the guess that matters most. */
export function mostHelpfulExport({ inferred }: Completed): string | undefined {
  const id = (["nodes", "settings", "qos", "accounts", "outages", "partitions"] as const).find(
    (each) => inferred.includes(each),
  );
  return id && `${TABLES[id].exportedBy}, for the ${TABLE_NOUNS[id]}`;
}
