import { readAmount } from "../../trace/cluster/cells";
import { type ClusterRow, settingCalled, TABLES } from "../../trace/cluster/tables";
import { type Description, isUnset, type Origin } from "./description";
import { noteUnmodelled, noteUnmodelledSetting } from "./unmodelled";

// slurm.conf, and what `scontrol show` prints: both are `Key=Value`, with keys in any case.

/** By key in lower case. */
export type Pairs = Record<string, string | undefined>;

export interface Statement {
  line: number;
  /** Its first key, in lower case. */
  kind: string;
  pairs: Pairs;
  /** The keys as they are written. */
  keys: string[];
}

/** Blanks may stand on both sides of the sign. After a sign that has none before it, they end an empty value. */
const PAIR = /([\w:/]+)(?:[ \t]+=[ \t]*|=(?:[ \t]+(?=[^\s=]+(?:\s|$)))?)(?:"([^"]*)"|(\S*))/g;
const SHOWN_SETTING = /^\s*(\w+) += ?(.*)$/;
const OPENS_RECORD = /^(nodename|partitionname|reservationname)$/;
/** Keys that only scontrol prints. */
const SHOWN = /\b(CPUTot|TotalNodes|ReservationName)=|^Configuration data as of/m;
/** What scontrol prints around its settings. */
const REMARK =
  /^(Configuration data as of|No (reservations|partitions) in|Slurmctld\(|.* Configuration:$|```)/;

export const originOf = (text: string): Origin => (SHOWN.test(text) ? "scontrol" : "slurm.conf");

/** Takes a file's lines in turn, and joins those that belong together. */
export class Statements {
  readonly all: Statement[] = [];
  readonly #file: Description;
  readonly #isShown: boolean;
  #open?: Statement;

  constructor(file: Description, origin: Origin) {
    this.#file = file;
    this.#isShown = origin === "scontrol";
  }

  add(written: string): void {
    const { line } = this.#file;
    const text = (this.#isShown ? written : written.replace(/(?<!\\)#.*/, "")).trim();
    if (text.startsWith("No reservations")) this.#file.gives.set("outages", "scontrol");
    const included = /^include\s+(.*)/i.exec(text)?.[1];
    if (included) this.all.push({ line, kind: "include", pairs: { include: included }, keys: [] });
    if (text === "" || included || REMARK.test(text)) {
      this.#open = undefined;
      return;
    }
    const shown = this.#isShown && SHOWN_SETTING.exec(text);
    const found = shown
      ? [[shown[1], shown[2]]]
      : Array.from(text.replace(/\\$/, "").matchAll(PAIR), ([, key, quoted, bare]) => [
          key,
          quoted ?? bare,
        ]);
    const stray = text.replace(/\\$/, "").replace(PAIR, "").trim();
    if (stray && !this.#isShown)
      throw this.#file.badLine(`has "${stray.slice(0, 40)}" where Key=Value belongs.`);
    if (found.length === 0) return;
    const kind = found[0][0].toLowerCase();
    const opens = OPENS_RECORD.test(kind);
    const statement = (!opens && !shown && this.#open) || { line, kind, pairs: {}, keys: [] };
    if (statement !== this.#open) this.all.push(statement);
    for (const [key, value] of found) {
      statement.pairs[key.toLowerCase()] ??= value;
      statement.keys.push(key);
    }
    const goesOn = this.#isShown ? OPENS_RECORD.test(statement.kind) : text.endsWith("\\");
    this.#open = goesOn ? statement : undefined;
  }
}

/** The values of `NodeName=DEFAULT` and `PartitionName=DEFAULT`, by those keys. */
export type Defaults = Record<string, Pairs | undefined>;

/** Adds the statements to a description. Returns the defaults that hold at its `Include` lines. */
export function interpret(
  statements: Statement[],
  file: Description,
  origin: Origin,
  inherited: Defaults = {},
): Defaults {
  let [defaults, atIncludes] = [inherited, {}];
  for (const { line, kind, pairs: own, keys } of statements) {
    file.line = line;
    const pairs = { ...defaults[kind], ...own };
    // gres.conf only repeats what slurm.conf must say too.
    if (own.name || own.autodetect) continue;
    if (kind === "include") atIncludes = { ...atIncludes, ...defaults };
    else if (OPENS_RECORD.test(kind) && own[kind]?.toUpperCase() === "DEFAULT")
      defaults = { ...defaults, [kind]: pairs };
    else if (kind === "nodename") file.add("nodes", nodeOf(pairs, file), origin);
    else if (kind === "partitionname") file.add("partitions", partitionOf(pairs, file), origin);
    else if (kind === "reservationname") addReservation(pairs, file, origin);
    else if (kind === "nodeset")
      file.nodeSets.set(own.nodeset ?? "", { Nodes: own.nodes, Feature: own.feature });
    else for (const key of keys) addSetting(key, own[key.toLowerCase()] ?? "", file, origin);
  }
  // Slurm enforces no limit unless it is told to.
  const isWhole = statements.some(({ kind }) => kind === "clustername");
  if (isWhole && !file.rows.some(({ row }) => row.Setting === "AccountingStorageEnforce"))
    addSetting("AccountingStorageEnforce", "", file, origin);
  return atIncludes;
}

/** The cells of these columns, from pairs or from a row under such headings. */
export const cellsOf = (columns: object, pairs: Pairs): ClusterRow =>
  Object.fromEntries(Object.keys(columns).map((name) => [name, pairs[name.toLowerCase()]]));

/** The GPUs of a list of generic resources, without such remarks as `(S:0-1)`. */
export function gpusAmong(gres: string | undefined, file: Description): string {
  const items = isUnset(gres) ? [] : (gres ?? "").replace(/\(.*?\)|:no_consume/g, "").split(",");
  const isGpu = (item: string) => /^gpu(:|$)/i.test(item);
  for (const item of items)
    if (!isGpu(item)) file.unmodelled.add(`The generic resource ${item.split(":")[0]}`);
  return items
    .filter(isGpu)
    .map((item) => (/:\d+$/.test(item) || item.split(":").length > 2 ? item : `${item}:1`))
    .join();
}

function nodeOf(pairs: Pairs, file: Description): ClusterRow {
  const count = (key: string, fallback: number) => {
    const value = isUnset(pairs[key]) ? fallback : readAmount(pairs[key] ?? "");
    if (value === undefined) throw file.badLine(`has "${pairs[key]}" for ${key}. Give a number.`);
    return value;
  };
  const threads = count("threadspercore", 1);
  const sockets = count("sockets", count("boards", 1) * count("socketsperboard", 1));
  const all = count(
    "cputot",
    count("cpus", count("procs", sockets * count("corespersocket", 1) * threads)),
  );
  // RealMemory is 1 unless it is set, and then memory is not handed out.
  const memory = count("realmemory", 1) - count("memspeclimit", 0);
  return {
    NodeName: pairs.nodename,
    CPUs: `${count("cpuefctv", all - threads * count("corespeccount", 0))}`,
    RealMemory: memory > 1 ? `${memory}` : "",
    Gres: gpusAmong(pairs.gres, file),
    Features: pairs.availablefeatures ?? pairs.features ?? pairs.feature,
    Weight: pairs.weight === "1" ? "" : pairs.weight,
  };
}

function partitionOf(pairs: Pairs, file: Description): ClusterRow {
  noteUnmodelled("partitions", pairs.partitionname, pairs, file);
  // Priority is the old name for both.
  const { priority = "1" } = pairs;
  const withDefaults = { prioritytier: priority, priorityjobfactor: priority, ...pairs };
  return cellsOf(TABLES.partitions.columns, withDefaults);
}

export function addReservation(pairs: Pairs, file: Description, origin: Origin): void {
  const { reservationname: Name, nodes: Nodes, starttime: Start, endtime: End } = pairs;
  noteUnmodelled("outages", Name, pairs, file);
  if (!isUnset(Nodes)) file.add("outages", { Name, Nodes, Start, End, Planned: "yes" }, origin);
}

function addSetting(key: string, value: string, file: Description, origin: Origin): void {
  if (key.toLowerCase() === "schedulerparameters") {
    for (const item of isUnset(value) ? [] : value.split(",")) {
      const [name, amount] = item.split("=");
      if (settingCalled(name) && amount !== "-1") addSetting(name, amount ?? "", file, origin);
      else noteUnmodelledSetting("SchedulerParameters", item, file);
    }
    return;
  }
  noteUnmodelledSetting(key, value, file);
  const Setting = settingCalled(key);
  const Value =
    Setting === "AuthInfo"
      ? /cred_expire=\d+/.exec(value)?.[0]
      : Setting === "AccountingStorageEnforce" && isUnset(value)
        ? "nothing"
        : value;
  if (Setting && !isUnset(Value)) file.add("settings", { Setting, Value }, origin);
}
