import type { Parameters, RunContext } from "../../../contracts/analysis";
import type { OnProgress } from "../../../contracts/experiment";
import { type Log, logsOf, prefixingErrors } from "../../../contracts/logs";
import { isGeneralCaution } from "../../../engines/own/columns";
import { type Comparison, whatGotWorse } from "../../../figures/across-logs";
import type { Clock } from "../../../math/calendar";
import type { Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";
import { resampled, shaken, submittedWhenEligible } from "../../../trace/variations";
import { forOtherLog } from "../machine-choice";
import { describeOwnColumns } from "../own-columns";
import type { SimulateParameters, WorkloadParameters } from "../parameters";
import { METRICS, type MetricId } from "../values";
import { type ComparedPolicy, machineOverrideNote } from "./compared-policies";
import { BETTER_SIGN, RANKING_METRICS } from "./parameters";
import { baseMachine, scoredReplay, type Trial } from "./trials";

/** One of an experiment's logs, with the parameters as they apply to it. */
export interface ReplayedLog<P> extends Log {
  parameters: P;
  /** Its name, for messages, unless it is the only log. */
  where?: string;
}

export function replayedLogs<P extends WorkloadParameters & Parameters>(
  jobs: Jobs,
  parameters: P,
  context: Pick<RunContext<unknown>, "title" | "inputs">,
): ReplayedLog<P>[] {
  return logsOf(jobs, parameters, context).map((log, i, { length }) => {
    const where = length > 1 ? log.name : undefined;
    const own = () => (i > 0 ? (forOtherLog(log.jobs, parameters, i - 1) as P) : parameters);
    return { ...log, where, parameters: prefixingErrors(where, own) };
  });
}

export interface Variation {
  variation: "shake" | "resample";
  shift: Seconds;
  seed: number;
}

/** One replay of a shaken or resampled variant of a log. */
export function variantTrial(
  { jobs, where }: ReplayedLog<unknown>,
  parameters: SimulateParameters,
  { variation, shift, seed }: Variation,
  onProgress: OnProgress,
): Trial {
  const isOnNodes = parameters.machine === "nodes";
  const variant = prefixingErrors(where, () => {
    const log = isOnNodes ? submittedWhenEligible(jobs) : jobs;
    return variation === "shake" ? shaken(log, shift, seed) : resampled(log, seed);
  });
  const replays = isOnNodes ? (parameters.replays ?? 1) : parameters.replays;
  // A message from a user's code names a job, and a variant numbers its jobs anew.
  const place = parameters.code
    ? [where, `in the variant with seed ${seed}, whose jobs are numbered from 1`]
        .filter(Boolean)
        .join(", ")
    : where;
  return prefixingErrors(place, () =>
    scoredReplay(variant, { ...parameters, seed, replays }, onProgress, jobs),
  );
}

/** What is said of each log's machine, jobs and columns. With several logs, each sentence names its own. */
export function describeLogs(
  logs: (ReplayedLog<WorkloadParameters> & { policies: ComparedPolicy[] })[],
) {
  const all = logs.map(({ jobs, parameters, policies, where }) => {
    const named = (sentences: string[]) =>
      sentences.map((sentence) => (where ? `${where}: ${sentence}` : sentence));
    const { description, ignored, notes, use } = prefixingErrors(where, () =>
      baseMachine(jobs, parameters),
    );
    const settings = policies.map((each) => each.with());
    const cautions = describeOwnColumns(jobs, settings);
    return {
      machine: named([...description, ...ignored]),
      notes: named(notes),
      cautions: cautions.map((each) => (isGeneralCaution(each) ? each : named([each])[0])),
      use,
    };
  });
  const cautions = [...new Set(all.flatMap((each) => each.cautions))];
  return {
    machine: [
      ...(logs[0].where ? ["Each log is replayed on its own machine."] : []),
      ...all.flatMap(({ machine }) => machine),
      ...machineOverrideNote(logs[0].parameters),
    ],
    notes: all.flatMap(({ notes }) => notes),
    cautions: [
      ...cautions.filter((each) => !isGeneralCaution(each)),
      ...cautions.filter(isGeneralCaution),
    ],
    uses: all.map(({ use }) => use),
  };
}

/** Compares policies on any metric, given each log's samples of it. */
export type ComparisonOn = (metric: keyof typeof BETTER_SIGN) => Comparison;

export function comparisonOf(
  policies: ComparedPolicy[],
  clock: Clock,
  metric: keyof typeof BETTER_SIGN,
): Omit<Comparison, "scores" | "sampled"> {
  const measure = METRICS[metric];
  return {
    kind: "policy",
    methods: policies,
    baseline: 0,
    measure,
    sign: BETTER_SIGN[metric],
    clock,
  };
}

/** What a policy makes worse than another does, by every metric but the one that they are compared on. */
export function worseMetrics(
  comparisonOn: ComparisonOn,
  except: MetricId[],
  policy: number,
  baseline = 0,
): string[] {
  const others = RANKING_METRICS.filter((metric) => !except.includes(metric)).map(comparisonOn);
  return whatGotWorse(others, policy, { baseline, clock: others[0].clock });
}
