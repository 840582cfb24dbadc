import { plainName, wordsOf } from "../table/names";

const KEY_AND_VALUE =
  /^[ \t]*(NodeName|PartitionName|ReservationName|NodeSet|ClusterName|SlurmctldHost|Priority[A-Z]+|Scheduler(Type|Parameters)|AutoDetect) *=|^[ \t]*Name=gpu |^No reservations in the system/im;

/** The headings that a table of nodes may have, for each of its columns. */
export const NODE_HEADINGS = {
  name: wordsOf("nodelist nodename node nodes sn host hostname hostnames name"),
  cpus: wordsOf("cpus cpu cores ncpus processors cpumilli"),
  memory: wordsOf("memory realmemory mem memorymib memorymb memorygib memorygb memgb ramgb"),
  gres: ["gres"],
  gpus: wordsOf("gpus gpu numgpus gpucount"),
  model: wordsOf("model gpumodel gputype"),
  partition: wordsOf("partition partitions"),
  features: wordsOf("availfeatures features activefeatures"),
  weight: ["weight"],
};

const OF_NODES = Object.values(NODE_HEADINGS).flat();
const OF_LOGS = /time|date|day|hour|start|end|submit|job|user|step|sample|^ts?$|price|rate/;

export type Export = "nodes" | "accounts" | "usage" | "qos" | "reservations" | "events";

/** Which export has a header with these names. */
export function exportWith(headings: string[]): Export | undefined {
  const names = headings.map(plainName).filter(Boolean);
  const has = (...wanted: string[]) =>
    wanted.every((each) => each.split(" ").some((name) => names.includes(name)));
  if (has("jobid jobidraw submit")) return undefined;
  if (has("account", "user", "rawshares", "rawusage")) return "usage";
  if (has("account", "user", "share fairshare", "cluster parentname grptres")) return "accounts";
  if (has("name", "priority", "maxtrespu maxjobspu usagefactor grptres")) return "qos";
  if (has("timestart", "timeend", "nodename", "state reason")) return "events";
  if (has("timestart", "timeend", "name", "cluster tres nodename nodenames nodelist"))
    return "reservations";
  const isOfNodes = has(NODE_HEADINGS.name.join(" "), NODE_HEADINGS.cpus.join(" "));
  // A series or a log may name hosts and cores too, but has other columns. So may a list of types.
  const isNamed = has(NODE_HEADINGS.name.slice(0, -1).join(" "));
  const others = names.filter((name) => !OF_NODES.includes(name));
  const mayHaveOthers =
    2 * others.length < names.length &&
    has(NODE_HEADINGS.memory.join(" ")) &&
    !others.some((name) => OF_LOGS.test(name));
  return isOfNodes && isNamed && (others.length === 0 || mayHaveOthers) ? "nodes" : undefined;
}

export const DELIMITER = /[|\t;,]/;

function isHeader(line: string): boolean {
  const delimiter = DELIMITER.exec(line)?.[0];
  return delimiter !== undefined && exportWith(line.split(delimiter)) !== undefined;
}

const MOST_TITLE_LINES = 4;

/** How many lines of a title stand above a table of nodes or another export, or −1 if none follows. */
export function titleLinesIn(head: string): number {
  const lines = head.split(/\r\n?|\n/, MOST_TITLE_LINES + 1);
  const at = lines.findIndex((line) => line.includes("=") || isHeader(line));
  return at >= 0 && !lines[at].includes("=") ? at : -1;
}

/** Whether a file that starts like this is a configuration, or something that Slurm prints of one. */
export function describesCluster(head: string): boolean {
  if (titleLinesIn(head) >= 0) return true;
  const first = /^[ \t]*(?!#|sep=|```)\S.*/m.exec(head)?.[0] ?? "";
  return DELIMITER.test(first) && !first.includes("=") ? isHeader(first) : KEY_AND_VALUE.test(head);
}
