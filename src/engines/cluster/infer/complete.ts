import { cached } from "../../../math/cache";
import { hullOf } from "../../../math/stretches";
import {
  type Cluster,
  type ClusterRow,
  checkTables,
  eachNode,
  settingCalled,
  TABLE_IDS,
  type TableId,
  type Tables,
} from "../../../trace/cluster/tables";
import { InputError } from "../../../trace/errors";
import { howToGet } from "../../../trace/fields";
import { coveredTime, type Jobs } from "../../../trace/jobs";
import { ROOT } from "../associations";
import { textReader, UNNAMED } from "../demands";
import { siteOf } from "../site";
import { inferNodes, inferPartitions } from "./nodes";
import { inferOutages } from "./outages";
import { inferReleaseDelay } from "./release-delay";

/** With no configuration, age and fair share count alike, as they roughly do at many sites. */
const GUESSED_SETTINGS = [
  { Setting: "PriorityWeightAge", Value: "1000" },
  { Setting: "PriorityWeightFairshare", Value: "1000" },
];

export interface Completed {
  tables: Tables;
  /** The tables that come from the log alone. */
  inferred: TableId[];
  /** The log's partitions that the description lacks, which were inferred too. */
  addedPartitions: string[];
}

const distinct = (log: Jobs, name: string) => {
  const { codes, texts } = log.texts(name);
  return [...new Set<number>(codes)].flatMap((code) => texts[code] ?? []).sort();
};

function inferAccounts(log: Jobs): ClusterRow[] {
  const [accountOf, userOf] = [textReader(log, "account"), textReader(log, "user")];
  const users = new Map<string, Set<string>>();
  for (let row = 0; row < log.count; row++) {
    const account = accountOf(row) || UNNAMED;
    users.set(account, (users.get(account) ?? new Set()).add(userOf(row) || UNNAMED));
  }
  return [...users.keys()]
    .sort()
    .flatMap((Account) => [
      { Account, ParentName: Account === ROOT ? "" : ROOT, Share: "1" },
      ...[...(users.get(Account) ?? [])].sort().map((User) => ({ Account, User, Share: "1" })),
    ]);
}

/** All six tables: those that are given, and what the log shows of the others. */
export const completed = cached((log: Jobs, cluster: Cluster = {}): Completed => {
  checkTables(cluster);
  const clusters = distinct(log, "cluster");
  if (clusters.length > 1)
    throw new InputError(
      `The log holds ${clusters.length} clusters, and a replay on nodes is of one. Add a rule such as cluster == "${clusters[0]}".`,
    );
  if (!cluster.nodes && !log.has("hosts"))
    throw new InputError(
      `A replay on nodes needs a description of the cluster's nodes, or a log that names each job's hosts. ${howToGet("hosts")}`,
    );
  const nodes = cluster.nodes ?? inferNodes(log);
  const seen = inferPartitions(log, [...eachNode(nodes).keys()]);
  const added = seen.filter(
    ({ PartitionName }) => !cluster.partitions?.some((row) => row.PartitionName === PartitionName),
  );
  const name =
    clusters[0] ??
    cluster.settings?.find((row) => settingCalled(row.Setting ?? "") === "ClusterName")?.Value;
  const tables = {
    nodes,
    partitions: [...(cluster.partitions ?? []), ...added],
    settings: cluster.settings ?? [
      ...GUESSED_SETTINGS,
      ...(cluster.nodes ? [] : inferReleaseDelay(log)),
    ],
    accounts:
      cluster.accounts?.filter(({ Cluster }) => !Cluster || !name || Cluster === name) ??
      inferAccounts(log),
    qos: cluster.qos ?? distinct(log, "qos").map((Name) => ({ Name })),
    outages: cluster.outages ?? [],
  };
  const site = siteOf(tables, log.clock);
  // scontrol shows only the reservations to come, which says nothing of the log's time.
  const { from, to } = hullOf(coveredTime(log));
  const hasOutages =
    (cluster.outages && cluster.origins?.outages !== "scontrol") ||
    site.outages.some((each) => each.from < to && each.to > from);
  if (!hasOutages && log.has("hosts"))
    tables.outages = [...tables.outages, ...inferOutages(log, site)];
  return {
    tables,
    inferred: TABLE_IDS.filter((id) => (id === "outages" ? !hasOutages : !cluster[id])),
    addedPartitions: cluster.partitions ? added.flatMap((row) => row.PartitionName ?? []) : [],
  };
});
