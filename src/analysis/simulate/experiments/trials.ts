import { range } from "d3-array";
import type { RunContext } from "../../../result/analysis";
import { formatNumber } from "../../../result/format";
import { UsageError } from "../../../trace/errors";
import type { Jobs } from "../../../trace/jobs";
import type { SimulateParameters, WorkloadParameters } from "../parameters";
import { prepareReplay } from "../prepare";
import { type Metrics, metricsOf } from "../schedule";
import { simulation } from "../simulation";

const MOST_RUNS = 1000;

type OnProgress = (share: number) => void;

/** An experiment's finished runs, by number. */
export type Trials<T = Metrics> = Record<number, T | undefined>;

/** The numbers of the runs that are asked for, of so many. */
export function wantedOf(count: number, only?: string): number[] {
  if (count > MOST_RUNS)
    throw new UsageError(
      `That makes ${formatNumber(count)} runs, and the limit is ${formatNumber(MOST_RUNS)}.`,
    );
  const wanted = only === undefined ? range(count) : [...new Set(only.split(",").map(Number))];
  if (wanted.every((part) => part < count)) return wanted;
  throw new UsageError(`only cannot be ${only}. The runs are numbered from 0 to ${count - 1}.`);
}

/** Makes those of the wanted runs that an earlier model lacks. */
export function trialsOf<T>(
  wanted: number[],
  { earlier, onProgress }: RunContext<Trials<T>>,
  make: (part: number, onProgress: OnProgress) => T,
): Trials<T> {
  const trials = wanted.map((part, i) => [
    part,
    earlier?.[part] ?? make(part, (share) => onProgress?.((i + share) / wanted.length)),
  ]);
  return Object.fromEntries(trials);
}

export function scoredReplay(
  jobs: Jobs,
  parameters: SimulateParameters,
  onProgress?: OnProgress,
): Metrics {
  const { schedule, scored } = simulation(jobs, parameters, onProgress);
  return metricsOf(schedule, scored);
}

/** The machine, its widest job and the conventions, before an experiment changes anything. */
export function groundOf(jobs: Jobs, parameters: WorkloadParameters) {
  function make() {
    const { input, machineNote, notes } = prepareReplay(jobs, parameters);
    const widest = input.width.reduce((a, b) => Math.max(a, b));
    return { processors: input.processors, widest, machineNote, notes };
  }
  const { processors, load, overrun, missingRequest, widest, trim } = parameters;
  return jobs.memo(
    jobs,
    "ground",
    make,
    JSON.stringify([processors, load, overrun, missingRequest, widest, trim]),
  );
}

/** For the findings of an experiment that is not whole. */
export function shortfallOf(trials: Trials<unknown>, count: number): string[] {
  const done = Object.keys(trials).length;
  return done < count
    ? [`This is from ${formatNumber(done)} of its ${formatNumber(count)} runs.`]
    : [];
}
