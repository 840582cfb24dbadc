import { greatest, sum } from "d3-array";
import jStat from "jstat";
import { mostHelpfulExport } from "../../../engines/cluster/describe";
import type { ClusterSimulation } from "../../../engines/cluster/simulation";
import type { Figure } from "../../../figures/figure";
import type { Table } from "../../../figures/table";
import { MINUTE } from "../../../math/calendar";
import { meanInterval } from "../../../math/intervals";
import { gather, indicesWhere } from "../../../math/order";
import { sumOf, sumsBy } from "../../../query/aggregates";
import { gathered, type RowSet, rowSetOf } from "../../../query/row-set";
import { groupingOf } from "../../../trace/classes";
import { formatDuration } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { mediansOf, waitsIn } from "./replays";

/** Two runs of one real Slurm are about as far apart as `close` allows. */
const GRADES = {
  close: { error: 0.15, classError: 0.3, correlation: 0.7 },
  rough: { error: 0.4, classError: Infinity, correlation: -Infinity },
};
/** `mark` goes in the title of a what-if's figure, which may be shown without its caption. */
const VERDICTS = {
  close: { says: "The replay is close to the record", mark: "" },
  rough: { says: "The replay is only a rough match for the record", mark: " (rough replay)" },
  far: {
    says: "The replay is far from the record, and should not guide a decision",
    mark: " (unreliable replay)",
  },
  quiet: {
    says: "Jobs hardly waited, so the record cannot show whether the replay is right under load",
    mark: " (unchecked replay)",
  },
  unchecked: {
    says: "The log records no waits, so the replay cannot be checked against it",
    mark: " (unchecked replay)",
  },
};
/** Relative errors in shorter waits mean little. */
const NOTICEABLE = 5 * MINUTE;

/** How near the replays of the unchanged cluster come to the record. */
export interface Fidelity {
  /** One sentence, which goes with every result that rests on these replays. */
  verdict: string;
  details: string[];
  correlation: number;
}

/** For each class, its jobs' mean in each of some lists of values, which run over `rows`. */
export function meansByClass(
  jobs: Jobs,
  by: string,
  rows: Uint32Array,
  counted: RowSet | undefined,
  lists: Float64Array[],
) {
  const { column, pick } = groupingOf(jobs, by);
  const sums = lists.map((values) =>
    sumsBy(counted, gathered(column.codes, rows), column.texts.length, values),
  );
  return column.texts.flatMap((name, code) => {
    const { count } = sums[0][code];
    return count > 0
      ? { name, count, select: pick(code), means: sums.map((each) => each[code].mean) }
      : [];
  });
}

const percent = (share: number) => `${Math.round(100 * Math.abs(share))}%`;

function against(replayed: number, recorded: number): string {
  const error = replayed / recorded - 1;
  const relative =
    recorded < MINUTE || Math.abs(error) < 0.005
      ? ""
      : ` (${percent(error)} ${error > 0 ? "longer" : "shorter"})`;
  return `${formatDuration(replayed)} against ${formatDuration(recorded)} recorded${relative}`;
}

export const recordedWaitsIn = ({ workload, kept }: ClusterSimulation) =>
  gather(workload.recordedWait, kept);

export function fidelityOf(jobs: Jobs, simulation: ClusterSimulation): Fidelity {
  const { rows, scored, description, workload } = simulation;
  const [waits, recorded] = [waitsIn(simulation), recordedWaitsIn(simulation)];
  const mask = scored.map((isScored, job) => isScored & +(recorded[job] >= 0));
  const counted = rowSetOf(mask);
  if (counted.count < rows.length / 20)
    return { verdict: `${VERDICTS.unchecked.says}.`, details: [], correlation: NaN };
  const truth = sumOf(counted, recorded).mean;
  const { mean, low, high } = meanInterval(waits.map((each) => sumOf(counted, each).mean));
  const classes = (by: string) =>
    (jobs.has(by) ? meansByClass(jobs, by, rows, counted, [recorded, ...waits]) : []).map(
      ({ means: [real, ...replayed], ...rest }) => ({
        ...rest,
        real,
        replayed: meanInterval(replayed).mean,
      }),
    );
  const missOf = ({ replayed, real }: { replayed: number; real: number }) =>
    Math.abs(replayed - real) / Math.max(real, NOTICEABLE);
  const partitions = classes("partition");
  const worst = greatest(partitions, (each) => missOf(each) * Math.min(1, each.count / 30));
  const accounts = classes("account");
  const accountError =
    sum(accounts, (each) => each.count * missOf(each)) / sum(accounts, (each) => each.count);
  const known = indicesWhere(mask.length, (job) => mask[job]);
  const [xs, ys] = [recorded, mediansOf(waits)].map((values) => Array.from(gather(values, known)));
  const correlation = jStat.corrcoeff(xs, ys);

  const error = missOf({ replayed: mean, real: truth });
  const classError = Math.max(accountError || 0, worst && worst.count >= 30 ? missOf(worst) : 0);
  const meets = (grade: typeof GRADES.close) =>
    error <= grade.error && classError <= grade.classError && !(correlation < grade.correlation);
  const isQuiet = Math.max(mean, truth) < MINUTE;
  const grade = isQuiet
    ? "quiet"
    : meets(GRADES.close)
      ? "close"
      : meets(GRADES.rough)
        ? "rough"
        : "far";
  const helpful = mostHelpfulExport(description);
  const details = [
    low < high &&
      `Over the replays, its 95% interval is ${formatDuration(Math.max(0, low))} to ${formatDuration(high)}.`,
    worst &&
      partitions.length > 1 &&
      `The partition furthest off is ${worst.name}, with ${against(worst.replayed, worst.real)}.`,
    accounts.length > 1 && `Accounts' mean waits are off by ${percent(accountError)} on average.`,
    Number.isFinite(correlation) && `Jobs' waits correlate at ${correlation.toFixed(2)}.`,
    helpful && `The export that would help most is ${helpful}.`,
    workload.heldAsRecorded > 0 &&
      !jobs.has("submitline") &&
      "With SubmitLine in the log, dependencies would be followed, and not taken as recorded.",
    !jobs.has("requestedTime") &&
      "The log has no time limits, without which backfill cannot plan. Export it with Timelimit.",
  ];
  return {
    verdict: `${VERDICTS[grade].says}: its mean wait is ${against(mean, truth)}.`,
    details: details.filter((each) => typeof each === "string"),
    correlation,
  };
}

/** For a page that shows other replays too. */
export const ofUnchanged = (verdict: string) =>
  verdict.replace("The replay", "The unchanged cluster's replay");

/** A caption with the verdict after it, so that an exported figure or table carries it. */
export function withVerdict<Shown extends Figure | Table>(shown: Shown, verdict?: string): Shown {
  if (!verdict) return shown;
  const said = ofUnchanged(verdict);
  const found = Object.values(VERDICTS).find(({ says }) => said.startsWith(ofUnchanged(says)));
  return {
    ...shown,
    title: `${shown.title}${found?.mark ?? ""}`,
    hint: `${shown.hint ? `${shown.hint}. ` : ""}${said.slice(0, -1)}`,
  };
}
