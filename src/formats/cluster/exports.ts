import Papa from "papaparse";
import { readAmount } from "../../trace/cluster/cells";
import { TABLES } from "../../trace/cluster/tables";
import { plainName } from "../table/names";
import { addReservation, cellsOf, gpusAmong, type Pairs } from "./configuration";
import { type Description, isUnset } from "./description";
import { DELIMITER, type Export, exportWith, NODE_HEADINGS } from "./recognise";
import { noteUnmodelled } from "./unmodelled";

// The tables that sinfo, sacctmgr and sshare print with `|` between their cells, and tables of nodes.

const cellsIn = (line: string, delimiter: string) =>
  delimiter === "|" && !line.startsWith('"')
    ? line.split("|")
    : (Papa.parse<string[]>(line, { delimiter }).data[0] ?? []);

/** If the line is the header of such a table, a function that takes each of its rows. */
export function tableUnder(header: string, file: Description) {
  const delimiter = DELIMITER.exec(header)?.[0];
  const headings = delimiter && !header.includes("=") ? cellsIn(header, delimiter) : [];
  const kind = exportWith(headings);
  if (!delimiter || !kind) return undefined;
  const names = headings.map(plainName);
  const add = ROW_READERS[kind](file);
  if (kind === "events" || kind === "reservations") file.gives.set("outages", "sacctmgr");
  return (line: string) => {
    const cells = cellsIn(line, delimiter);
    if (cells.every((cell) => cell.trim() === "")) return;
    // An event's reason is free text.
    if (
      cells.length < names.findLastIndex(Boolean) + 1 ||
      (cells.length > names.length && kind !== "events")
    )
      throw file.badLine(`has ${cells.length} cells under ${names.length} headings.`);
    const indent = cells[0].length - cells[0].trimStart().length;
    add(Object.fromEntries(names.map((name, i) => [name, cells[i]?.trim()])), indent);
  };
}

type RowReader = (file: Description) => (cells: Pairs, indent: number) => void;

const ROW_READERS: Record<Export, RowReader> = {
  nodes: (file) => (cells) => addNode(cells, file),
  accounts: (file) => (cells) => {
    noteUnmodelled("accounts", cells.account, cells, file);
    const row = cellsOf(TABLES.accounts.columns, { share: cells.fairshare, ...cells });
    file.add("accounts", row, "sacctmgr");
  },
  usage(file) {
    // The tree is drawn by indenting.
    const path: (string | undefined)[] = [];
    const seen = new Set<string>();
    return ({ account: Account, user: User, partition: Partition, ...cells }, depth) => {
      const key = `${Account} ${User} ${Partition}`;
      if (!User) path[depth] = Account;
      const ParentName = User ? "" : path[depth - 1];
      const row = { Account, User, Partition, ParentName, Share: cells.rawshares };
      if (!seen.has(key)) file.add("accounts", { ...row, RawUsage: cells.rawusage }, "sshare");
      seen.add(key);
    };
  },
  qos: (file) => (cells) => {
    noteUnmodelled("qos", cells.name, cells, file);
    const usagefactor = Number(cells.usagefactor) === 1 ? "" : cells.usagefactor;
    const preemptmode = cells.preemptmode?.toLowerCase() === "cluster" ? "" : cells.preemptmode;
    file.add(
      "qos",
      cellsOf(TABLES.qos.columns, { ...cells, usagefactor, preemptmode }),
      "sacctmgr",
    );
  },
  reservations: (file) => (cells) => {
    const {
      name,
      nodename,
      nodenames,
      nodelist,
      nodes = nodename ?? nodenames ?? nodelist,
    } = cells;
    if (nodes === undefined) file.nodeless.add(name ?? "");
    const times = { starttime: cells.timestart, endtime: cells.timeend };
    addReservation({ ...cells, ...times, reservationname: name, nodes }, file, "sacctmgr");
  },
  events:
    (file) =>
    ({ nodename: Nodes, state, reason, timestart: Start, timeend: End }) => {
      const Name = `${Nodes} ${reason || state}`;
      // The other events are of the cluster's size, or of nodes that are only powered down.
      if (Nodes && !/^(idle|power|future)/i.test(state ?? ""))
        file.add("outages", { Name, Nodes, Start, End, Planned: "no" }, "sacctmgr");
    },
};

function addNode(cells: Pairs, file: Description): void {
  const heading = (column: keyof typeof NODE_HEADINGS) =>
    NODE_HEADINGS[column].find((name) => name in cells) ?? "";
  const cell = (column: keyof typeof NODE_HEADINGS) => cells[heading(column)] ?? "";
  function scaled(column: "cpus" | "memory" | "gpus", factor = 1): string {
    const text = isUnset(cell(column)) ? "" : cell(column);
    if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text))
      throw file.badLine(
        `has "${text}", whose mark may be decimal or for thousands. Leave it out.`,
      );
    const amount = readAmount(text) ?? Number(text || NaN);
    return Number.isFinite(amount) ? `${amount * factor}` : text;
  }
  const NodeName = cell("name");
  if (/^(grand )?(totals?|sum)$/i.test(NodeName)) return;
  const gpus = scaled("gpus").replace(/^0$/, "");
  const model = isUnset(cell("model")) ? "" : `:${cell("model")}`;
  const row = {
    NodeName,
    CPUs: scaled("cpus", heading("cpus") === "cpumilli" ? 1e-3 : 1),
    RealMemory: scaled("memory", /gi?b$/.test(heading("memory")) ? 1024 : 1),
    Gres: gpus ? `gpu${model}:${gpus}` : gpusAmong(cell("gres"), file),
    Features: cell("features"),
    Weight: cell("weight"),
  };
  if (!row.CPUs) throw file.badLine("has no CPUs.");
  file.add("nodes", row, "a table of nodes");
  // sinfo marks the default partition with a star.
  for (const PartitionName of cell("partition").match(/[^\s,*]+/g) ?? [])
    file.add("partitions", { PartitionName, Nodes: NodeName }, "a table of nodes");
}
