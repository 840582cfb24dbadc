import { max, mean, median, range, sum } from "d3-array";
import { randomUniform } from "d3-random";
import { logNormalDraws, normalDraws } from "../../math/random";
import { InputError } from "../../trace/errors";
import { formatNumber } from "../../trace/format";
import type { LaneInterval } from "../charts/lanes";
import type { Policy } from "../frame/scores";
import type { Source } from "../frame/sources";
import { byPolicy, runEachPolicy, type Study, type TrialContext } from "../frame/study";
import { arrivalsOf, jobName, sliceOf } from "../inputs/slice";
import type { Assumptions, MetricId } from "./declaration";
import { type Detail, explain } from "./figures";
import { type JobPlan, type OnQuantum, runJobs, type Selector } from "./processor";
import { coordinated, leastRun } from "./selectors";

const MOST_OVER_MEDIAN = 5;
const MOST_PIECES = 5_000_000;
const QUANTA_CHARTED = 300;

function workloadOf({ jobs, random }: TrialContext, parameters: Assumptions) {
  const { phases, imbalance, speedUp, big, little } = parameters;
  const slice = sliceOf(jobs, parameters);
  const widths = slice.cpu.map((size) => Math.min(parameters.threads, Math.ceil(size)));
  if (sum(widths) * phases > MOST_PIECES)
    throw new InputError(
      `Threads times phases come to ${formatNumber(sum(widths) * phases)}, and the limit is ${formatNumber(MOST_PIECES)}. Take fewer jobs, threads or phases.`,
    );
  const volumes = slice.runtime.map((seconds, job) => seconds * widths[job]);
  const medianVolume = median(volumes) ?? 1;
  const work = volumes.map(
    (volume) => parameters.work * Math.min(MOST_OVER_MEDIAN, volume / medianVolume),
  );
  const capacity = little + (big * (1 + speedUp)) / 2;
  const { submit } = arrivalsOf(
    slice,
    { runtime: work.map((each) => each / capacity), size: work.map(() => 1) },
    parameters.load,
  );
  const unevenness = logNormalDraws(random, -(imbalance ** 2) / 2, imbalance);
  const drawSpeedUp = randomUniform.source(random)(1, speedUp);
  const error = normalDraws(random, 1, parameters.noise);
  const plans = Array.from(widths, (width, job): JobPlan => {
    const threads = range(width).map(() => {
      const actual = drawSpeedUp();
      const pieces = range(phases).map(() =>
        Math.max(1e-6, (unevenness() * work[job]) / width / phases),
      );
      return { work: pieces, speedUp: actual, estimate: actual * error() };
    });
    return { arrival: Math.ceil(submit[job]), threads };
  });
  const sources: Source[] = [
    slice.sources.jobs,
    slice.sources.cpu,
    {
      input: "Work and arrivals",
      standing: "assumed",
      detail: `from the log, rescaled to the median work${parameters.load > 0 ? " and the offered load" : ", with a quantum for each second between arrivals"}`,
    },
    {
      input: "Threads",
      standing: "synthetic",
      detail: "their phases, speed-ups and errors of estimated speed-up",
    },
  ];
  return { slice, plans, sources };
}

function selectorsFor(
  parameters: Assumptions,
  { random }: TrialContext,
): (Policy & { select: Selector })[] {
  const using = (speedUp: boolean, criticality: boolean) =>
    coordinated(parameters, parameters.lead, { speedUp, criticality });
  return [
    { id: "coordinated", name: "Coordinated", role: "method", select: using(true, true) },
    { id: "least-run", name: "Least run", role: "baseline", select: leastRun(parameters, random) },
    { id: "fair", name: "Fair by job", role: "baseline", select: using(false, false) },
    { id: "speed-up", name: "Speed-up only", role: "baseline", select: using(true, false) },
    { id: "criticality", name: "Criticality only", role: "baseline", select: using(false, true) },
  ];
}

export const study: Study<Assumptions, MetricId, Detail> = {
  trial(context, parameters) {
    const { slice, plans, sources } = workloadOf(context, parameters);
    const allBig = { big: parameters.big + parameters.little, little: 0 };
    const alone = plans.map(
      (plan) => runJobs([{ ...plan, arrival: 0 }], allBig, leastRun(allBig, context.random))[0],
    );
    const from = plans[plans.length >> 1].arrival;
    const middle = (1 + parameters.speedUp) / 2;
    const outcomes = runEachPolicy(
      selectorsFor(parameters, context),
      context,
      ({ select }, onProgress) => {
        const stays: LaneInterval[] = [];
        let [onBig, gained] = [0, 0];
        const onQuantum: OnQuantum = (quantum, placed) => {
          for (let lane = 0; lane < placed.length; lane++) {
            const thread = placed[lane];
            if (thread && lane < parameters.big)
              [onBig, gained] = [onBig + 1, gained + thread.speedUp];
            if (!thread || quantum < from || quantum >= from + QUANTA_CHARTED) continue;
            const name = `${jobName(slice, thread.job.index)}, speed-up ${formatNumber(thread.speedUp)}`;
            stays.push({
              lane,
              from: quantum,
              to: quantum + 1,
              kind: Number(thread.speedUp > middle),
              name,
            });
          }
        };
        const ends = runJobs(plans, parameters, select, { onQuantum, onProgress });
        const slowdowns = ends.map((end, job) => (end - plans[job].arrival) / alone[job]);
        const metrics = {
          turnaround: mean(slowdowns) ?? NaN,
          throughput: sum(slowdowns, (slowdown) => 1 / slowdown),
          bigSpeedUp: onBig > 0 ? gained / onBig : 1,
          makespan: max(ends) ?? NaN,
        };
        return { metrics, stays };
      },
    );
    const span: Detail["span"] = [from, from + QUANTA_CHARTED];
    return {
      outcomes,
      sources,
      detail: () => ({ span, middle, stays: byPolicy(outcomes, ({ stays }) => stays) }),
    };
  },

  answer: ({ scores }) => ({
    sentence: `Favouring the threads that gain most from a big core or hold up others gives a normalised turnaround of ${scores.versus("turnaround", "fair", "without that preference")}.`,
    chart: "turnaround",
    more: [
      `Compared with running whichever thread has run least, which also shares the cores less fairly among jobs, it ${scores.effect("turnaround", "least-run")}.`,
    ],
  }),

  explain,
};
