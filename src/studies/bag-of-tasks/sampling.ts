import { cumsum, mean, shuffler, sum } from "d3-array";
import type { Point } from "../../figures/figure";
import type { Row } from "../../figures/table";
import { meanInterval } from "../../math/intervals";
import type { Random } from "../../math/random";
import { sampledMean } from "../../math/sampled-mean";
import type { Assumptions } from "./declaration";

const FIXED_SAMPLE = 30;
const MOST_DRAWS = 3_000_000;
const ERRORS = [0.1, 0.15, 0.2, 0.3, 0.5];
/** The running estimate is recorded whenever the number of draws has grown by this factor. */
const RECORDING_FACTOR = 1.05;

type Accuracy = Pick<Assumptions, "error" | "risk">;

/**
 * Runs the AA estimator on a bag. A task runs when it is first drawn, and sampling stops once
 * `most` have run.
 */
export function sampleBag(
  works: number[],
  limit: number,
  { error, risk }: Accuracy,
  most: number,
  random: Random,
) {
  const run = new Set<number>();
  function draw(): number {
    if (run.size >= Math.min(most, works.length)) return NaN;
    const task = Math.floor(random() * works.length);
    run.add(task);
    return works[task] / limit;
  }
  const { mean: share, draws, isGuaranteed } = sampledMean(draw, error, risk);
  const isExact = run.size === works.length;
  return {
    tasks: [...run],
    mean: isGuaranteed && !isExact ? share * limit : (mean(run, (task) => works[task]) ?? NaN),
    draws: sum(draws),
    standing: isExact ? "exact" : isGuaranteed ? "guaranteed" : "no guarantee",
  };
}

/** Runs the AA estimator with no limit but `MOST_DRAWS`, and records its running mean. */
function sampleWithoutLimit(
  works: number[],
  limit: number,
  { error, risk }: Accuracy,
  random: Random,
) {
  const course: Point[] = [];
  let [count, total, due] = [0, 0, 1];
  function draw(): number {
    if (count >= MOST_DRAWS) return NaN;
    const work = works[Math.floor(random() * works.length)];
    total += work;
    if (++count >= due) {
      course.push({ x: count, y: total / count });
      due = count * RECORDING_FACTOR;
    }
    return work / limit;
  }
  return { ...sampledMean(draw, error, risk), course, count };
}

/** The data for the table that compares the estimators, and for the AA estimator's figures. */
export function samplingOf(
  works: number[],
  limit: number,
  accuracy: Accuracy,
  used: ReturnType<typeof sampleBag>,
  random: Random,
) {
  const unlimited = sampleWithoutLimit(works, limit, accuracy, random);
  const whole = sampleBag(works, limit, accuracy, Infinity, random);
  const sample = shuffler(random)([...works]).slice(0, FIXED_SAMPLE);
  const fixed = meanInterval(sample);
  const rowOf = (
    estimator: string,
    { tasks, mean: estimate, draws, standing }: typeof used,
  ): Row => {
    const reach = standing === "guaranteed" ? accuracy.error : standing === "exact" ? 0 : NaN;
    return {
      estimator,
      draws,
      tasks: tasks.length,
      estimate,
      low: estimate / (1 + reach),
      high: estimate / (1 - reach),
      standing,
    };
  };
  const exact = mean(works) ?? NaN;
  return {
    exact,
    course: unlimited.course,
    steps: Array.from(cumsum(unlimited.draws)),
    byError: ERRORS.flatMap((error) => {
      const { isGuaranteed, count } =
        error === accuracy.error
          ? unlimited
          : sampleWithoutLimit(works, limit, { ...accuracy, error }, random);
      return isGuaranteed ? [{ x: error, y: count }] : [];
    }),
    rows: [
      rowOf("AA, within the sample", used),
      rowOf("AA, unlimited", whole),
      {
        estimator: "Fixed sample",
        draws: sample.length,
        tasks: sample.length,
        estimate: fixed.mean,
        low: Math.max(0, fixed.low),
        high: fixed.high,
        standing: "Student's 95% interval",
      },
      {
        estimator: "Every task",
        draws: null,
        tasks: works.length,
        estimate: exact,
        low: exact,
        high: exact,
        standing: "exact",
      },
    ],
  };
}
