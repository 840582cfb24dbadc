import { columnsOf, type Table } from "../../figures/table";
import { tally } from "../../math/bins";
import { cached } from "../../math/cache";
import type { Codes } from "../../math/numbers";
import { mapped } from "../../math/numbers";
import { gather, indicesWhere } from "../../math/order";
import { totals } from "../../math/statistics";
import { groupingOf, isGrouping } from "../../trace/classes";
import { groupingFields, TIME_OF_DAY } from "../../trace/grouping-names";
import type { Jobs } from "../../trace/jobs";
import type { Resource } from "../../trace/resources";

const TRAINING_SHARE = 2 / 3;
const MIN_JOBS = 6;
const BEST_PAIRED = 3;
/**
 * Not candidates: outcomes and hosts are not known at submission, and an id makes a class of each job.
 */
const EXCLUDED_FIELDS = ["id", "status", "state", "exitCode", "hosts"];

/**
 * Ranks groupings by how much of the variance of ln(1 + run time) in later jobs is explained by
 * class means from earlier jobs.
 */
export function rankingTable(jobs: Jobs, { size }: Resource): Table {
  const texts = jobs
    .names()
    .filter((name) => jobs.find(name)?.kind === "text" && !EXCLUDED_FIELDS.includes(name));
  const candidates = [...texts, size, TIME_OF_DAY, "weekday"].filter(
    (by) => jobs.has(groupingFields(by)[0]) && isGrouping(jobs, by),
  );
  return {
    id: "groupings",
    title: "Groupings",
    hint: "Variance of log run time in the last third of the jobs that is explained by class means from the first two thirds",
    clock: jobs.clock,
    columns: columnsOf({
      grouping: ["Grouping", "text"],
      classes: ["Classes", "count"],
      seen: ["Seen before", "share"],
      explained: ["Explained", "share"],
    }),
    rows: ranked(jobs, candidates),
  };
}

const timed = cached((jobs: Jobs) => {
  const runtime = jobs.values("runtime");
  return indicesWhere(jobs.count, (job) => runtime[job] >= 0);
});

const logRuntimes = cached((jobs: Jobs) =>
  mapped(gather(jobs.values("runtime"), timed(jobs)), Math.log1p),
);

const scoredGrouping = cached((jobs: Jobs, by: string) => {
  const { label, codes, texts } = groupingOf(jobs, by).column;
  const logs = logRuntimes(jobs);
  return { by, grouping: label, ...scoreOf(gather(codes, timed(jobs)), texts.length, logs) };
});

function ranked(jobs: Jobs, candidates: string[]) {
  if (timed(jobs).length < MIN_JOBS) return [];
  const score = (by: string) => scoredGrouping(jobs, by);
  const bestFirst = (scores: ReturnType<typeof score>[]) =>
    scores.filter(({ classes }) => classes > 1).sort((a, b) => b.explained - a.explained);
  const singles = bestFirst(candidates.map(score));
  const best = singles.slice(0, BEST_PAIRED).map(({ by }) => by);
  const pairs = best.flatMap((first, i) => best.slice(i + 1).map((second) => `${first}+${second}`));
  return bestFirst([...singles, ...pairs.map(score)]);
}

/**
 * Each class's mean is shrunk towards the overall mean by one pseudo-job, so an unseen class gets
 * the overall mean.
 */
function scoreOf(codes: Codes, count: number, logs: Float64Array) {
  const cut = Math.floor(TRAINING_SHARE * logs.length);
  const earlier = codes.subarray(0, cut);
  const overall = totals(logs.subarray(0, cut)).mean;
  const [sizes, sums] = [tally(earlier, count), tally(earlier, count, undefined, logs)];
  let [error, spread, seen] = [0, 0, 0];
  for (let job = cut; job < logs.length; job++) {
    const isSeen = codes[job] >= 0 && sizes[codes[job]] > 0;
    const expected = isSeen ? (sums[codes[job]] + overall) / (sizes[codes[job]] + 1) : overall;
    error += (logs[job] - expected) ** 2;
    spread += (logs[job] - overall) ** 2;
    seen += +isSeen;
  }
  return {
    classes: tally(codes, count).filter(Boolean).length,
    seen: seen / (logs.length - cut),
    explained: spread > 1e-9 ? 1 - error / spread : 0,
  };
}
