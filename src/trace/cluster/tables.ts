import { groups } from "d3-array";
import { InputError } from "../errors";
import { compactHosts, expandHosts } from "../hosts";
import { type CellKind, KINDS } from "./cells";

// A cluster is six small tables. Their columns have Slurm's names, and an empty cell is unset.

export type ClusterRow = Record<string, string | undefined>;

interface ClusterTable {
  title: string;
  /** What one row is. */
  noun: string;
  /** The columns that tell its rows apart. */
  key: string[];
  columns: Record<string, CellKind>;
  /** The command that prints it. */
  exportedBy: string;
}

const GROUP_LIMITS = { GrpTRES: "tres", GrpJobs: "amount", GrpTRESRunMins: "tres" } as const;
const JOB_LIMITS = { MaxTRES: "tres", MaxWall: "time" } as const;

export const TABLES = {
  nodes: {
    title: "Nodes",
    noun: "node",
    key: ["NodeName"],
    columns: {
      NodeName: "hosts",
      CPUs: "amount",
      RealMemory: "amount",
      Gres: "gpus",
      Features: "text",
      Weight: "amount",
    },
    exportedBy: "scontrol show nodes",
  },
  partitions: {
    title: "Partitions",
    noun: "partition",
    key: ["PartitionName"],
    columns: {
      PartitionName: "text",
      Nodes: "hosts",
      PriorityTier: "amount",
      PriorityJobFactor: "amount",
      MaxTime: "time",
      QOS: "text",
      PreemptMode: "text",
      TRESBillingWeights: "weights",
    },
    exportedBy: "scontrol show partitions",
  },
  settings: {
    title: "Weights and settings",
    noun: "setting",
    key: ["Setting"],
    columns: { Setting: "text", Value: "text" },
    exportedBy: "scontrol show config",
  },
  accounts: {
    title: "Shares and limits of accounts",
    noun: "account",
    key: ["Account", "User", "Partition", "Cluster"],
    columns: {
      Account: "text",
      User: "text",
      ParentName: "text",
      Share: "shares",
      ...GROUP_LIMITS,
      MaxJobs: "amount",
      ...JOB_LIMITS,
      RawUsage: "amount",
      Partition: "text",
      Cluster: "text",
    },
    exportedBy: "sacctmgr show assoc",
  },
  qos: {
    title: "Priorities and limits of each QOS",
    noun: "qos",
    key: ["Name"],
    columns: {
      Name: "text",
      Priority: "amount",
      MaxJobsPU: "amount",
      MaxTRESPU: "tres",
      MaxJobsPA: "amount",
      MaxTRESPA: "tres",
      ...GROUP_LIMITS,
      ...JOB_LIMITS,
      UsageFactor: "amount",
      Preempt: "text",
      PreemptMode: "text",
    },
    exportedBy: "sacctmgr show qos",
  },
  outages: {
    title: "Outages and reservations",
    noun: "outage",
    key: ["Name", "Start"],
    columns: { Name: "text", Nodes: "hosts", Start: "date", End: "date", Planned: "flag" },
    exportedBy: "sacctmgr show reservation and sacctmgr show event",
  },
} satisfies Record<string, ClusterTable>;

export type TableId = keyof typeof TABLES;
export const TABLE_IDS = Object.keys(TABLES) as TableId[];
export const tableCalled = (id: TableId): ClusterTable => TABLES[id];

/** The settings that a replay follows, with Slurm's defaults. Those in lower case are SchedulerParameters. */
export const SETTINGS = {
  PriorityType: ["text", "priority/multifactor"],
  PriorityWeightAge: ["amount", "0"],
  PriorityWeightFairshare: ["amount", "0"],
  PriorityWeightJobSize: ["amount", "0"],
  PriorityWeightPartition: ["amount", "0"],
  PriorityWeightQOS: ["amount", "0"],
  PriorityWeightTRES: ["weights", ""],
  PriorityMaxAge: ["time", "7-0"],
  PriorityDecayHalfLife: ["time", "7-0"],
  PriorityCalcPeriod: ["time", "5"],
  PriorityFavorSmall: ["flag", "no"],
  PriorityFlags: ["text", ""],
  SchedulerType: ["text", "sched/backfill"],
  SelectTypeParameters: ["text", "CR_Core_Memory"],
  PreemptType: ["text", "preempt/none"],
  PreemptMode: ["text", "OFF"],
  AccountingStorageEnforce: ["text", "limits"],
  AuthInfo: ["text", ""],
  ClusterName: ["text", ""],
  // Our own: the seconds for which an ended job keeps its resources.
  ReleaseDelay: ["amount", "2"],
  sched_interval: ["amount", "60"],
  default_queue_depth: ["amount", "100"],
  bf_interval: ["amount", "30"],
  bf_window: ["amount", "1440"],
  bf_window_linear: ["amount", "0"],
  bf_resolution: ["amount", "60"],
  bf_max_job_test: ["amount", "500"],
  bf_max_job_user: ["amount", "0"],
  bf_max_job_part: ["amount", "0"],
  bf_max_job_array_resv: ["amount", "20"],
} satisfies Record<string, [CellKind, string]>;

export type Setting = keyof typeof SETTINGS;

/** Slurm takes its names in any case. */
export const nameAmong = <Name extends string>(names: Name[], typed: string) =>
  names.find((name) => name.toLowerCase() === typed.toLowerCase());

export const settingCalled = (typed: string) =>
  nameAmong(Object.keys(SETTINGS) as Setting[], typed);

export type Tables = Record<TableId, ClusterRow[]>;

/** What is known of a cluster. A table that is absent is inferred from the log. */
export type Cluster = Partial<Tables> & {
  /** By table, what it was read from. */
  origins?: Record<string, string>;
  /** What the files set and a replay does not follow. */
  unmodelled?: string[];
};

export const EDITED = "your edits";

/** Why a row is not valid, as a sentence with no subject: "has …". */
export function faultIn(id: TableId, row: ClusterRow): string | undefined {
  const { key, columns } = tableCalled(id);
  const needed = [key[0], ...(id === "outages" ? ["Nodes", "Start"] : [])];
  const lacking = needed.find((name) => !row[name]);
  if (lacking) return `has no ${lacking}.`;
  const cells: [string, CellKind, string?][] = Object.entries(columns).map(([name, kind]) => [
    name,
    kind,
    row[name],
  ]);
  if (id === "settings") {
    const setting = settingCalled(row.Setting ?? "");
    if (!setting) return `has ${row.Setting}, which is not a setting that a replay follows.`;
    cells.push([setting, SETTINGS[setting][0], row.Value]);
  }
  for (const [name, kind, text] of cells)
    if (text && KINDS[kind].read(text) === undefined)
      return `has "${text}" for ${name}. Give ${KINDS[kind].wants}.`;
  return undefined;
}

export function checkTables(tables: Partial<Tables>): void {
  for (const id of TABLE_IDS)
    for (const [i, row] of (tables[id] ?? []).entries()) {
      const fault = faultIn(id, row);
      if (fault) throw new InputError(`Row ${i + 1} of "${TABLES[id].title}" ${fault}`);
    }
}

export const keyOfRow = (id: TableId, row: ClusterRow) =>
  JSON.stringify(tableCalled(id).key.map((name) => row[name] ?? ""));

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

export const hostList = (names: Iterable<string>) =>
  compactHosts([...new Set(names)].sort(inOrder));

/** A row for each node, in the order of their names. A later row's cells replace an earlier one's. */
export function eachNode(nodes: ClusterRow[]): Map<string, ClusterRow> {
  const byName = new Map<string, ClusterRow>();
  for (const row of nodes)
    for (const NodeName of expandHosts(row.NodeName ?? ""))
      byName.set(NodeName, { ...byName.get(NodeName), ...row, NodeName });
  return new Map([...byName].sort(([a], [b]) => inOrder(a, b)));
}

/** The same for nodes that differ only in name. */
export const kindOfNode = (row: ClusterRow) =>
  JSON.stringify(Object.keys(TABLES.nodes.columns).map((name) => name === "NodeName" || row[name]));

/** A row for each kind of node. */
export const groupedNodes = (nodes: Iterable<ClusterRow>): ClusterRow[] =>
  groups(nodes, kindOfNode).map(([, alike]) => ({
    ...alike[0],
    NodeName: hostList(alike.map(({ NodeName = "" }) => NodeName)),
  }));

/** Each table of `newer` replaces that of `older`. */
export const updatedCluster = (older: Cluster | undefined, newer: Cluster): Cluster => ({
  ...older,
  ...newer,
  origins: { ...older?.origins, ...newer.origins },
  unmodelled: [
    ...new Set([
      ...(newer.settings && newer.unmodelled ? [] : (older?.unmodelled ?? [])),
      ...(newer.unmodelled ?? []),
    ]),
  ],
});
