import { sum } from "d3-array";
import { type Clock, calendarOf } from "../../math/calendar";
import type { Stretch } from "../../math/stretches";
import { readTime, readWeights } from "../../trace/cluster/cells";
import {
  type ClusterRow,
  checkTables,
  SETTINGS,
  type Setting,
  settingCalled,
  type Tables,
} from "../../trace/cluster/tables";
import { InputError } from "../../trace/errors";
import { counted } from "../../trace/format";
import { expandHosts } from "../../trace/hosts";
import { MILLI, type Nodes, nodesOf } from "./nodes";

const MAX_NODES = 100_000;

export interface Partition {
  index: number;
  name: string;
  /** The lowest weights first. */
  nodes: Int32Array;
  tier: number;
  factor: number;
  maxTime: number;
  qos?: ClusterRow;
  preemptMode: string;
  billing?: Map<string, number>;
  /** By Slurm's names for them: `cpu`, `mem`, `node` and `gres/gpu`. */
  totals: Map<string, number>;
}

export interface Outage extends Stretch {
  name: string;
  nodes: number[];
  /** The scheduler knows of it beforehand. */
  isPlanned: boolean;
}

/** A cluster's tables, ready for a replay. */
export interface Site {
  tables: Tables;
  nodes: Nodes;
  partitions: Partition[];
  outages: Outage[];
  qos: Map<string, ClusterRow>;
  /** In lower case. */
  word(name: Setting): string;
  /** A time is in seconds. */
  number(name: Setting): number;
  /** The nodes of a list that the cluster has. */
  nodesIn(list?: string): number[];
}

const momentOf = (date: string, clock: Clock) =>
  calendarOf(clock).fromWall(Date.parse(`${date.replace(" ", "T").padEnd(16, "T00:00")}Z`) / 1000);

export function siteOf(tables: Tables, clock: Clock): Site {
  checkTables(tables);
  const given = new Map(
    tables.settings.map((row) => [settingCalled(row.Setting ?? ""), row.Value]),
  );
  const word = (name: Setting) => (given.get(name) || SETTINGS[name][1]).toLowerCase();
  const nodes = nodesOf(tables.nodes, word("SelectTypeParameters").includes("memory"));
  const { length } = nodes.names;
  if (length === 0 || length > MAX_NODES)
    throw new InputError(`A cluster must have from 1 to ${counted(MAX_NODES, "node")}.`);
  const places = new Map(nodes.names.map((name, node) => [name, node]));
  const nodesIn = (list = "") =>
    list === "ALL"
      ? [...places.values()]
      : expandHosts(list).flatMap((name) => places.get(name) ?? []);
  const qos = new Map(tables.qos.map((row) => [row.Name?.toLowerCase() ?? "", row]));

  const partitions = tables.partitions.map((row, index): Partition => {
    const own = nodesIn(row.Nodes).sort((a, b) => nodes.weight[a] - nodes.weight[b] || a - b);
    const total = (amounts: Float64Array) => sum(own, (node) => amounts[node]);
    return {
      index,
      name: row.PartitionName ?? "",
      nodes: Int32Array.from(own),
      tier: Number(row.PriorityTier || 1),
      factor: Number(row.PriorityJobFactor || 1),
      maxTime: readTime(row.MaxTime ?? "") ?? Infinity,
      qos: qos.get(row.QOS?.toLowerCase() ?? ""),
      preemptMode: row.PreemptMode?.toLowerCase() || word("PreemptMode"),
      billing: readWeights(row.TRESBillingWeights ?? ""),
      totals: new Map([
        ["cpu", total(nodes.cpus) / MILLI],
        ["mem", total(nodes.memory)],
        ["node", own.length],
        ["gres/gpu", total(nodes.gpus) / MILLI],
      ]),
    };
  });
  const outages = tables.outages.map(
    ({ Name = "", Nodes, Start = "", End, Planned = "yes" }): Outage => ({
      name: Name,
      nodes: nodesIn(Nodes),
      from: momentOf(Start, clock),
      to: End ? momentOf(End, clock) : Infinity,
      isPlanned: Planned.toLowerCase() !== "no",
    }),
  );
  return {
    tables,
    nodes,
    partitions,
    outages: outages.filter(({ from, to }) => from < to).sort((a, b) => a.from - b.from),
    qos,
    word,
    number: (name) =>
      SETTINGS[name][0] === "time" ? (readTime(word(name)) ?? 0) : Number(word(name)),
    nodesIn,
  };
}
