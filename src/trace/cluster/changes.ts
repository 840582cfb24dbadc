import { didYouMean, UsageError } from "../errors";
import { counted } from "../format";
import { expandHosts } from "../hosts";
import {
  type ClusterRow,
  eachNode,
  faultIn,
  groupedNodes,
  hostList,
  kindOfNode,
  nameAmong,
  SETTINGS,
  settingCalled,
  type TableId,
  type Tables,
  tableCalled,
} from "./tables";

// A what-if is text such as `add 2 like ga01; qos normal MaxJobsPU=6; PriorityWeightAge=5000`.

/** Stands for the number that a sweep or a search varies. */
export const VARIED = "?";
const MAX_ADDED = 20_000;

export const CHANGE_FORMS =
  "add N like NODE, remove N like NODE, remove NODES, SETTING=VALUE, or one of node, partition, account, user, qos and outage, then a name and COLUMN=VALUE";

const TABLE_OF: Record<string, [TableId, string]> = {
  node: ["nodes", "NodeName"],
  partition: ["partitions", "PartitionName"],
  account: ["accounts", "Account"],
  user: ["accounts", "User"],
  qos: ["qos", "Name"],
  outage: ["outages", "Name"],
};

/** sacctmgr takes these names, and prints the others. */
const ALIASES: Record<string, string> = {
  fairshare: "share",
  shares: "share",
  memory: "realmemory",
};
const columnCalled = (id: TableId, typed: string) =>
  nameAmong(
    Object.keys(tableCalled(id).columns),
    ALIASES[typed.toLowerCase()] ?? typed.replace(/PerUser$/i, "PU").replace(/PerAccount$/i, "PA"),
  );

/** The nodes that have the same sizes and partitions as this one, in order. */
export function nodesLike({ nodes, partitions }: Tables, name: string): string[] {
  const all = eachNode(nodes);
  const model = all.get(name);
  if (!model)
    throw new UsageError(`The cluster has no node ${name}. ${didYouMean(name, all.keys())}`.trim());
  const members = partitions.map(({ Nodes = "" }) => new Set(expandHosts(Nodes)));
  const isAlike = ([other, row]: [string, ClusterRow]) =>
    kindOfNode(row) === kindOfNode(model) &&
    members.every((each) => each.has(other) === each.has(name));
  return [...all].filter(isAlike).map(([other]) => other);
}

/** The new nodes continue the numbering of the one that they are like, and join its partitions. */
function withNodesAdded(tables: Tables, count: number, like: string): Tables {
  const alike = nodesLike(tables, like);
  if (count > MAX_ADDED)
    throw new UsageError(`At most ${counted(MAX_ADDED, "node")} can be added.`);
  if (-count > alike.length)
    throw new UsageError(`The cluster has only ${counted(alike.length, "node")} like ${like}.`);
  if (count < 0) return withoutNodes(tables, alike.slice(count));
  const all = eachNode(tables.nodes);
  const [, stem = like, digits = "1", after = ""] = /^(.*\D|)(\d+)(\D*)$/.exec(like) ?? [];
  const added: string[] = [];
  for (let number = Number(digits) + 1; added.length < count; number++) {
    const name = stem + `${number}`.padStart(digits.length, "0") + after;
    if (!all.has(name)) added.push(name);
  }
  return {
    ...tables,
    nodes: groupedNodes([
      ...all.values(),
      ...added.map((NodeName) => ({ ...all.get(like), NodeName })),
    ]),
    partitions: tables.partitions.map((row) => {
      const hosts = expandHosts(row.Nodes ?? "");
      return hosts.includes(like) ? { ...row, Nodes: hostList([...hosts, ...added]) } : row;
    }),
  };
}

function withoutNodes(tables: Tables, names: string[]): Tables {
  const all = eachNode(tables.nodes);
  for (const name of names) if (!all.delete(name)) nodesLike(tables, name);
  const kept = (list = "") => hostList(expandHosts(list).filter((name) => all.has(name)));
  return {
    ...tables,
    nodes: groupedNodes(all.values()),
    partitions: tables.partitions.map((row) => ({ ...row, Nodes: kept(row.Nodes) })),
  };
}

function checked(id: TableId, row: ClusterRow, change: string): ClusterRow {
  const fault = faultIn(id, row);
  if (fault) throw new UsageError(`The change "${change}" ${fault}`);
  return row;
}

function withCells(
  tables: Tables,
  noun: string,
  name: string,
  pairs: string[][],
  change: string,
): Tables {
  const [id, key] = TABLE_OF[noun];
  const { columns, key: keys } = tableCalled(id);
  const cells = pairs.map(([typed, value]) => {
    const column = columnCalled(id, typed);
    if (column && (!keys.includes(column) || column === "Start")) return [column, value];
    const choices = Object.keys(columns).filter((each) => !keys.includes(each));
    throw new UsageError(`A ${noun} has no ${typed} to change. It has ${choices.join(", ")}.`);
  });
  const changed = (row: ClusterRow) =>
    checked(id, { ...row, ...Object.fromEntries(cells) }, change);
  if (id === "nodes") {
    const all = eachNode(tables.nodes);
    for (const each of expandHosts(name)) {
      if (!all.has(each)) nodesLike(tables, each);
      all.set(each, changed(all.get(each) ?? {}));
    }
    return { ...tables, nodes: groupedNodes(all.values()) };
  }
  const isOfNoun = (row: ClusterRow) => noun !== "account" || !row.User;
  const isNamed = (row: ClusterRow) =>
    row[key]?.toLowerCase() === name.toLowerCase() && isOfNoun(row);
  if (tables[id].some(isNamed))
    return { ...tables, [id]: tables[id].map((row) => (isNamed(row) ? changed(row) : row)) };
  if (id === "outages") return { ...tables, outages: [...tables.outages, changed({ Name: name })] };
  const names = tables[id].flatMap((row) => row[key] ?? []);
  throw new UsageError(`The cluster has no ${noun} ${name}. ${didYouMean(name, names)}`.trim());
}

function withSetting(tables: Tables, [typed, Value]: string[], change: string): Tables {
  const Setting = settingCalled(typed);
  if (!Setting)
    throw new UsageError(
      `A replay follows no setting ${typed}. ${didYouMean(typed, Object.keys(SETTINGS))}`.trim(),
    );
  const others = tables.settings.filter((row) => settingCalled(row.Setting ?? "") !== Setting);
  return { ...tables, settings: [...others, checked("settings", { Setting, Value }, change)] };
}

function withChange(tables: Tables, change: string): Tables {
  const [, verb, count, like] =
    /^(add|remove)\s+(-?\d+)\s+(?:nodes?\s+)?like\s+(\S+)$/i.exec(change) ?? [];
  if (like) return withNodesAdded(tables, Number(count) * (/add/i.test(verb) ? 1 : -1), like);
  const [, outage, hosts] = /^remove\s+(?:outage\s+(.+)|(\S+))$/i.exec(change) ?? [];
  if (hosts) return withoutNodes(tables, expandHosts(hosts));
  if (outage) {
    const outages = tables.outages.filter(({ Name }) => Name !== outage);
    if (outages.length < tables.outages.length) return { ...tables, outages };
    throw new UsageError(`The cluster has no outage ${outage}.`);
  }
  const words = change.replace(/\s+=\s*/g, "=").split(/\s+/);
  const noun = nameAmong(Object.keys(TABLE_OF), words[0]);
  const pairs = words.slice(noun ? 2 : 0).map((word) => word.split(/=(.*)/s, 2));
  if (pairs.length === 0 || pairs.some(({ length }) => length < 2))
    throw new UsageError(`"${change}" is not a change. Write ${CHANGE_FORMS}.`);
  return noun
    ? withCells(tables, noun, words[1], pairs, change)
    : pairs.reduce((each, pair) => withSetting(each, pair, change), tables);
}

/** Applies changes, which semicolons separate, in order. */
export function withChanges(tables: Tables, changes = "", amount?: number): Tables {
  if (changes.includes(VARIED) && amount === undefined)
    throw new UsageError(
      `changes has a ${VARIED}, which stands for amount. Set amount, or sweep it.`,
    );
  return changes
    .replaceAll(VARIED, `${amount}`)
    .split(/[;\n]/)
    .map((change) => change.trim())
    .filter(Boolean)
    .reduce(withChange, tables);
}
