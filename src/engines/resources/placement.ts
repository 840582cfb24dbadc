import { groups, max, median, range } from "d3-array";
import { cached } from "../../math/cache";
import { gather, indicesWhere } from "../../math/order";
import { elapsedWithin, type Stretch } from "../../math/stretches";
import type { MeasuredResource } from "../../trace/efficiency";
import { allOf, not } from "../../trace/expression/compose";
import { computedColumn, matching } from "../../trace/expression/evaluate";
import { quote } from "../../trace/expression/literals";
import { LONGEST_EXPRESSION } from "../../trace/expression/parse";
import { compactHosts, hasHost } from "../../trace/hosts";
import { jobIntervals } from "../../trace/job-intervals";
import type { Jobs } from "../../trace/jobs";
import { eligibleTimes } from "./contention";
import { nodeSizesOf } from "./node-sizes";

// Waste that depends on the size of a job's nodes. The log only bounds those sizes, so each test
// takes the bound that favours the job, and must hold for every kind of node that the job ran on.

/** Nodes that a job could have done without, and GPUs that it left with no cores or no memory. */
export type Misplacement = "nodes" | "stranded";

interface NodeKind {
  names: string[];
  /** What holds for a job that wastes them, and how many it wastes. Absent if the log cannot show that. */
  rule?: { test: string; count: string };
}

/** A node with this share of its cores or memory held can take no other job. */
const FULL_SHARE = 0.98;
/** The share of the suspect jobs' run time for which jobs must have waited for those GPUs. */
const WANTED_SHARE = 0.1;

const CANDIDATES: Record<Misplacement, string> = { nodes: "nodes > 1", stranded: "gpus > 0" };

/** A job would have fitted where one job has had as much to itself. Without its memory, that is not known. */
function spreadKinds(log: Jobs): NodeKind[] {
  if (!log.has("requestedMemory")) return [];
  const { names, largest } = nodeSizesOf(log);
  const sizeOf = (node: number) =>
    [largest.cores, largest.gpus].map((each) => Math.floor(each[node]));
  return groups(range(names.length), (node) => sizeOf(node).join()).map(([, nodes]) => {
    const [cores, gpus] = sizeOf(nodes[0]);
    const memory = Math.floor(median(nodes, (node) => largest.memory[node]) ?? 0);
    const shares = `processors / ${cores}, requestedMemory / ${memory}${gpus > 0 ? `, gpus / ${gpus}` : ""}`;
    const count = `nodes - ceil(max(${shares}))`;
    // Under one GPU a node rounds down to none.
    const test = `${count} >= nodes / 2${gpus > 0 ? "" : " && !(gpus > 0)"}`;
    return { names: nodes.map((node) => names[node]), rule: { test, count } };
  });
}

const onOneNode = cached((log: Jobs) => {
  const nodes = log.values("nodes");
  return log.subset(indicesWhere(log.count, (job) => nodes[job] === 1));
});

/** A node is taken to be as large as the fullest of those with its GPUs, and its name but for digits. */
function strandingKinds(log: Jobs): NodeKind[] {
  const { names, largest } = nodeSizesOf(log);
  // Jobs on several nodes may be spread unevenly, which would inflate a peak.
  const { peak } = nodeSizesOf(onOneNode(log));
  const sizeOf = (node: number, of: MeasuredResource) =>
    Math.max(peak[of][node], largest[of][node]);
  const gpusOf = (node: number) => Math.floor(sizeOf(node, "gpus"));
  const keyOf = (node: number) => `${gpusOf(node)} ${names[node].replace(/\d+/g, "")}`;
  return groups(range(names.length), keyOf).map(([, nodes]) => {
    const [kind, gpus] = [{ names: nodes.map((node) => names[node]) }, gpusOf(nodes[0])];
    const [cores = 0, memory = 0] = (["cores", "memory"] as const).map((of) =>
      max(nodes, (node) => Math.ceil(FULL_SHARE * sizeOf(node, of))),
    );
    // Where whole nodes are handed out, a job holds more cores than it asked for.
    const asked = `!(requestedProcessors < ${cores} * nodes)`;
    const fills = [
      ...(cores > 0 ? [`processors >= ${cores} * nodes && ${asked}`] : []),
      ...(memory > 0 ? [`requestedMemory >= ${memory} * nodes`] : []),
    ];
    if (gpus < 2 || fills.length === 0) return kind;
    const isSmall = `gpus > 0 && gpus <= ${gpus / 2} * nodes`;
    const test = `${isSmall} && (${fills.join(" || ")})`;
    const rule = { test, count: `${gpus} * nodes - gpus` };
    return wereWanted(log, kind.names, isSmall, test) ? { ...kind, rule } : kind;
  });
}

/** By place in the column `hosts`: whether the list has any of these nodes. */
const listsWith = cached((lists: string[], names: string[]) => {
  const wanted = new Set(names);
  const hasOne = hasHost(lists, (name) => wanted.has(name));
  return Uint8Array.from(lists, (_, list) => +hasOne(list));
});

function rowsOn(log: Jobs, names: string[], rows: Uint32Array): Uint32Array {
  const { codes, texts } = log.texts("hosts");
  const isOn = listsWith(texts, names);
  return gather(
    rows,
    indicesWhere(rows.length, (i) => codes[rows[i]] >= 0 && isOn[codes[rows[i]]]),
  );
}

const candidatesIn = cached((jobs: Jobs, of: Misplacement) => {
  const mask = matching(`${CANDIDATES[of]} && runtime > 0 && known(hosts)`, jobs);
  return indicesWhere(jobs.count, (job) => mask[job]);
});

/**
 * Whether jobs that could have used the other GPUs were waiting while the suspects ran. Otherwise
 * the nodes may only look full because nothing else came.
 */
const wereWanted = cached((log: Jobs, names: string[], isSmall: string, test: string) => {
  const rows = rowsOn(log, names, candidatesIn(log, "stranded"));
  const [some, { start, end }, eligible] = [
    log.subset(rows),
    jobIntervals(log),
    eligibleTimes(log),
  ];
  const [small, suspect] = [isSmall, test].map((each) => matching(each, some));
  const waited = rows.filter((job, i) => small[i] && !suspect[i] && start[job] > eligible[job]);
  const queued: Stretch[] = [];
  for (const job of waited.sort((a, b) => eligible[a] - eligible[b])) {
    const last = queued.at(-1);
    if (last && eligible[job] <= last.to) last.to = Math.max(last.to, start[job]);
    else queued.push({ from: eligible[job], to: start[job] });
  }
  const elapsed = elapsedWithin(queued);
  let [ran, wanted] = [0, 0];
  for (const job of rows.filter((_, i) => suspect[i])) {
    ran += end[job] - start[job];
    wanted += elapsed(end[job]) - elapsed(start[job]);
  }
  return wanted > WANTED_SHARE * ran;
});

const kindsIn = cached((log: Jobs, of: Misplacement): NodeKind[] => {
  if (!log.has("hosts") || !log.has("nodes") || candidatesIn(log, of).length === 0) return [];
  return of === "nodes" ? spreadKinds(log) : strandingKinds(log);
});

/** The candidates that ran on a kind of node, and how many nodes or GPUs each wasted there. */
const judgedOn = cached((jobs: Jobs, of: Misplacement, { names, rule }: NodeKind) => {
  const rows = rowsOn(jobs, names, candidatesIn(jobs, of));
  const counts = new Float64Array(rows.length);
  if (!rule || rows.length === 0) return { rows, counts };
  const some = jobs.subset(rows);
  const [passes, column] = [matching(rule.test, some), computedColumn(of, rule.count, some)];
  if (column.kind === "number")
    for (let i = 0; i < rows.length; i++) if (passes[i]) counts[i] = column.values[i];
  return { rows, counts };
});

/** How many nodes or GPUs each job wasted, where that is above zero. `log` has all the jobs that show the nodes' sizes. */
export const misplacedIn = cached((jobs: Jobs, log: Jobs, of: Misplacement) => {
  const judged = kindsIn(log, of).map((kind) => judgedOn(jobs, of, kind));
  const least = new Float32Array(jobs.count).fill(NaN);
  for (const { rows, counts } of judged)
    for (let i = 0; i < rows.length; i++)
      if (!(least[rows[i]] <= counts[i])) least[rows[i]] = counts[i];
  return least;
});

/** The expression that selects those jobs. Empty if it would be too long. */
export function selectMisplaced(log: Jobs, of: Misplacement): string {
  const clauses = kindsIn(log, of)
    .filter((kind) => judgedOn(log, of, kind).rows.length > 0)
    .map(({ names, rule }) => {
      const isOn = `${quote(compactHosts(names))} in hosts`;
      return rule ? `(${not(isOn)} || ${rule.test})` : not(isOn);
    });
  const expression = allOf([CANDIDATES[of], "runtime > 0", "known(hosts)", ...clauses]);
  return expression.length <= LONGEST_EXPRESSION ? expression : "";
}
