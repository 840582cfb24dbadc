import { isNumber, meansUnknown } from "../values/numbers";
import { plainName, wordsOf } from "./names";
import type { RawColumn } from "./raw-column";

/** Headings that may as well stand over a number of nodes. */
const HOSTS_OR_COUNTS = wordsOf("hosts nodes allocnodes allocatednodes nodesallocated");
/** Headings of all a job's nodes, where others may name only its first. */
export const HOST_LIST_NAMES = [
  ...wordsOf("nodelist hostlist nodenames hostnames nodeids exechost exechosts"),
  ...HOSTS_OR_COUNTS,
];

const listedAs = (nouns: string) =>
  wordsOf(nouns).flatMap((noun) =>
    wordsOf("* num* *pernode *alloc *allocated alloc* allocated* num*alloc").map((form) =>
      form.replace("*", noun),
    ),
  );

/** Headings under which a list may give these fields. */
export const LISTED_COUNTS = {
  processors: listedAs("cores cpus processors"),
  gpus: [...listedAs("gpus"), "gpuids"],
};

/** The known names of the details' columns, the most reliable first. They never decide a table's kind. */
export const DETAIL_NAMES = {
  gpuModel: wordsOf("gputype gpuname gpuspec gputypespec gpuproduct acceleratortype"),
  gpuUse: ["", "avg", "mean"].flatMap((before) =>
    wordsOf("gpuuse gpuutil gpuutilisation gpuutilization gpuusage gpuefficiency gpueff").flatMap(
      (stem) => ["", "percent", "pct", "avg", "mean"].map((after) => before + stem + after),
    ),
  ),
  hosts: [...HOST_LIST_NAMES, ...wordsOf("nodename hostname nodeid machineid node host")],
  state: [],
  exitCode: wordsOf("exitstatus returncode"),
  tasks: wordsOf("ntasks numtasks taskcount"),
  priority: wordsOf("jobpriority prio"),
  billing: [],
  energy: wordsOf("consumedenergyraw energyj energyjoules"),
  requestedNodes: wordsOf("reqnodes nodesreq"),
  requestedGpuModel: ["gpuspec"],
  allocatedMemory: [],
  cancelledAfter: [],
} satisfies Record<string, string[]>;

export type Detail = keyof typeof DETAIL_NAMES;

export const isDetail = (name: string): name is Detail => Object.hasOwn(DETAIL_NAMES, name);

/** The details that a column with this heading may give. */
export const detailsNamed = (heading: string) =>
  Object.entries<string[]>(DETAIL_NAMES).flatMap(([field, names]) =>
    [plainName(field), ...names].includes(plainName(heading)) ? field : [],
  );

/** Whether its cells are names or lists, and not amounts. */
export function holdsNames({ hasNumbers, texts }: RawColumn, start = /^[\p{L}[{]/u): boolean {
  const known = texts.filter((text) => !meansUnknown(text));
  return !hasNumbers && known.length > 0 && known.every((text) => start.test(text));
}

export const holdsLists = (column: RawColumn) => holdsNames(column, /^[[{]/);

/** Bare numbers name nodes only under a heading that cannot mean how many. */
export const holdsHosts = (column: RawColumn) =>
  [...HOSTS_OR_COUNTS, "node"].includes(plainName(column.name))
    ? holdsNames(column)
    : column.hasNumbers || !column.texts.every(isNumber);
