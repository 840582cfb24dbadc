import {
  type Cluster,
  type ClusterRow,
  eachNode,
  faultIn,
  groupedNodes,
  hostList,
  keyOfRow,
  TABLE_IDS,
  type TableId,
} from "../../trace/cluster/tables";
import { InputError } from "../../trace/errors";
import { expandHosts } from "../../trace/hosts";

/** Where two exports disagree, the later in this list is believed. */
const ORIGINS = ["a table of nodes", "sshare", "slurm.conf", "sacctmgr", "scontrol"] as const;
export type Origin = (typeof ORIGINS)[number];

/** A replay on what is left of such a file would mislead, so it is an error even in a folder. */
export class BadLineError extends InputError {}

const UNSET = /^(\(null\)|none|n\/a|unlimited|infinite|unknown|)$/i;

export const isUnset = (text = "") => UNSET.test(text);

/** What one file says of a cluster. */
export class Description {
  readonly rows: { table: TableId; row: ClusterRow; origin: Origin }[] = [];
  /** The tables that it gives, even if with no rows. */
  readonly gives = new Map<TableId, Origin>();
  readonly unmodelled = new Set<string>();
  /** Names for sets of nodes, each a list or a feature. */
  readonly nodeSets = new Map<string, ClusterRow>();
  /** The reservations that it lists without their nodes. */
  readonly nodeless = new Set<string>();
  /** The number of the line that is being read. */
  line = 0;

  add(table: TableId, cells: ClusterRow, origin: Origin): void {
    const row = Object.fromEntries(Object.entries(cells).filter(([, text]) => !isUnset(text)));
    const fault = faultIn(table, row);
    if (fault) throw this.badLine(fault);
    this.rows.push({ table, row, origin });
    this.gives.set(table, origin);
  }

  badLine(fault: string): InputError {
    return new BadLineError(`is wrong in line ${this.line}, which ${fault}`);
  }
}

const byTrust = (a: Origin, b: Origin) => ORIGINS.indexOf(a) - ORIGINS.indexOf(b);

/** One cluster from all its files, whatever their order. */
export function clusterOf(files: Description[]): Cluster {
  const all = files.flatMap(({ rows }) => rows).sort((a, b) => byTrust(a.origin, b.origin));
  const rowsOf = (id: TableId) => all.filter(({ table }) => table === id);
  const nodes = eachNode(rowsOf("nodes").map(({ row }) => row));
  const sets = new Map(files.flatMap(({ nodeSets }) => [...nodeSets]));
  function hostsIn(list: string): string[] {
    return expandHosts(list).flatMap((name) => {
      const { Nodes = "", Feature } = sets.get(name) ?? {};
      if (name !== "ALL" && !sets.has(name)) return name;
      const chosen = [...nodes].filter(
        ([, { Features = "" }]) =>
          name === "ALL" || (Feature && Features.split(",").includes(Feature)),
      );
      return [...expandHosts(Nodes), ...chosen.map(([each]) => each)];
    });
  }

  function merged(id: TableId): ClusterRow[] {
    if (id === "nodes") return groupedNodes(nodes.values());
    const byKey = new Map<string, { row: ClusterRow; origin: Origin; hosts: string[] }>();
    for (const { row, origin } of rowsOf(id)) {
      // sshare names no cluster.
      const key = keyOfRow(id, clusters.size > 1 ? row : { ...row, Cluster: "" });
      const known = byKey.get(key);
      // A table of nodes lists a partition a node at a time.
      const hosts = known && (known.origin === origin || !row.Nodes) ? known.hosts : [];
      for (const host of hostsIn(row.Nodes ?? "")) hosts.push(host);
      byKey.set(key, { row: { ...known?.row, ...row }, origin, hosts });
    }
    const rows = [...byKey.values()].map(({ row: { Cluster, ...row }, hosts }) => ({
      ...row,
      ...(hosts.length > 0 && { Nodes: hostList(hosts) }),
      ...(Cluster && clusters.size > 1 && { Cluster }),
    }));
    return rows.sort((a, b) => (keyOfRow(id, a) < keyOfRow(id, b) ? -1 : 1));
  }

  const clusters = new Set(rowsOf("accounts").flatMap(({ row }) => row.Cluster ?? []));
  const cluster: Cluster = {
    origins: {},
    unmodelled: [...new Set(files.flatMap(({ unmodelled }) => [...unmodelled]))].sort(),
  };
  for (const id of TABLE_IDS) {
    const origins = files.flatMap(({ gives }) => gives.get(id) ?? []).sort(byTrust);
    if (origins.length === 0) continue;
    cluster[id] = merged(id);
    cluster.origins = { ...cluster.origins, [id]: [...new Set(origins)].join(" and ") };
  }
  return cluster;
}
