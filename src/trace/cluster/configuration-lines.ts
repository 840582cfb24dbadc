import { groups } from "d3-array";
import {
  type ClusterRow,
  eachNode,
  groupedNodes,
  hostList,
  keyOfRow,
  kindOfNode,
  type TableId,
  type Tables,
  tableCalled,
} from "./tables";

export interface ConfigurationLine {
  /** Where it goes, and what to do with it. */
  where: string;
  line: string;
}

/** Names come from a log, and must stay text in a shell. */
const inShell = (word: string) =>
  /^[\w=/:,.+-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;

const inConfiguration = (value = "") =>
  /[\s#]/.test(value) ? `"${value.replaceAll('"', "")}"` : value;

const pairsOf = (row: ClusterRow, names: string[]) =>
  names.map((name) => `${name}=${inConfiguration(row[name])}`).join(" ");

/** The rows that are new or differ, each with the columns in which it does. */
function changedRows(id: TableId, before: Tables, after: Tables) {
  const old = new Map(before[id].map((row) => [keyOfRow(id, row), row]));
  return after[id].flatMap((row) => {
    const was = old.get(keyOfRow(id, row)) ?? {};
    const columns = Object.keys(tableCalled(id).columns).filter(
      (name) => (row[name] || "") !== (was[name] || ""),
    );
    return columns.length > 0 ? { row, was, columns } : [];
  });
}

function nodeLines(before: Tables, after: Tables): ConfigurationLine[] {
  const [old, now] = [eachNode(before.nodes), eachNode(after.nodes)];
  const gone = [...old.keys()].filter((name) => !now.has(name));
  const differing = [...now].filter(
    ([name, row]) => kindOfNode(row) !== kindOfNode(old.get(name) ?? {}),
  );
  return [
    ...groups(differing, ([name]) => old.has(name)).flatMap(([isOld, some]) =>
      groupedNodes(some.map(([, row]) => row)).map((row) => ({
        where: isOld
          ? "Set in slurm.conf"
          : `Add to slurm.conf${row.Gres ? ", and its GPUs to gres.conf" : ""}`,
        line: pairsOf(
          row,
          Object.keys(tableCalled("nodes").columns).filter((name) => row[name]),
        ),
      })),
    ),
    ...(gone.length > 0
      ? [{ where: "Remove from slurm.conf", line: `NodeName=${hostList(gone)}` }]
      : []),
  ];
}

/** sacctmgr clears a limit with −1, and keeps any resource of a list that is not named. */
function assignment(name: string, row: ClusterRow, was: ClusterRow): string {
  const key = name
    .replace(/PU$/, "PerUser")
    .replace(/PA$/, "PerAccount")
    .replace(/^Share$/, "Fairshare")
    .replace("ParentName", "Parent");
  if (!name.includes("TRES"))
    return `${key}=${row[name] || (name.startsWith("Preempt") ? "" : -1)}`;
  const items = (cell = "") => cell.split(",").filter(Boolean);
  const nameOf = (item: string) => item.split("=")[0];
  const cleared = items(was[name])
    .map(nameOf)
    .filter((each) => !items(row[name]).map(nameOf).includes(each));
  return `${key}=${[...items(row[name]), ...cleared.map((each) => `${each}=-1`)].join()}`;
}

/** What turns one cluster into the other, in Slurm's own terms. */
export function configurationLines(before: Tables, after: Tables): ConfigurationLine[] {
  const command = (...words: string[]) => ({ where: "Run", line: words.map(inShell).join(" ") });
  const modify = (id: TableId, whose: (row: ClusterRow) => string[]) =>
    changedRows(id, before, after).map(({ row, was, columns }) =>
      command(
        "sacctmgr",
        "modify",
        ...whose(row),
        "set",
        ...columns.map((name) => assignment(name, row, was)),
      ),
    );
  const ended = before.outages.filter(
    ({ Name }) => !after.outages.some((row) => row.Name === Name),
  );
  return [
    ...nodeLines(before, after),
    ...changedRows("partitions", before, after).map(({ row, columns }) => ({
      where: "Set in slurm.conf",
      line: pairsOf({ ...row, MaxTime: row.MaxTime || "INFINITE" }, ["PartitionName", ...columns]),
    })),
    ...changedRows("settings", before, after)
      .filter(({ row }) => row.Setting !== "ReleaseDelay")
      .map(({ row: { Setting = "", Value } }) => ({
        where: /^[a-z]/.test(Setting)
          ? "Set in slurm.conf's SchedulerParameters"
          : "Set in slurm.conf",
        line: `${Setting}=${inConfiguration(Value)}`,
      })),
    ...modify("accounts", ({ Account, User, Partition }) =>
      User
        ? [
            "user",
            "where",
            `name=${User}`,
            `account=${Account}`,
            ...(Partition ? [`partition=${Partition}`] : []),
          ]
        : ["account", "where", `name=${Account}`],
    ),
    ...modify("qos", ({ Name }) => ["qos", "where", `name=${Name}`]),
    ...changedRows("outages", before, after).map(({ row: { Name, Nodes, Start, End } }) =>
      command(
        "scontrol",
        before.outages.some((row) => row.Name === Name) ? "update" : "create",
        `ReservationName=${Name}`,
        `Nodes=${Nodes}`,
        `StartTime=${Start?.replace(" ", "T")}`,
        End ? `EndTime=${End.replace(" ", "T")}` : "Duration=infinite",
        ...(before.outages.some((row) => row.Name === Name) ? [] : ["Users=root", "Flags=MAINT"]),
      ),
    ),
    ...ended
      .filter(({ Planned }) => Planned !== "no")
      .map(({ Name }) => command("scontrol", "delete", `ReservationName=${Name}`)),
  ];
}
