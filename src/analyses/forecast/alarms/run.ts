import { sum } from "d3-array";
import type { Result, RunContext, RunView } from "../../../contracts/analysis";
import { calibrated } from "../../../engines/prediction/calibration/calibrated";
import {
  type IssuedForecasts,
  issueForecasts,
  type OnProgress,
  partProgress,
} from "../../../engines/prediction/forecasting";
import {
  type ChangeDetector,
  RESPONSE_JOBS,
  threeSigmaDetector,
  twoSmootherDetector,
} from "../../../engines/prediction/per-class/alarms";
import { ALL_MODELS } from "../../../engines/prediction/per-class/models";
import { perClass } from "../../../engines/prediction/per-class/per-class";
import type { Predictor } from "../../../engines/prediction/predictor";
import { forecastNotes } from "../../../engines/prediction/scored";
import { type Scores, scoresOf } from "../../../engines/prediction/scores";
import { findingsTable } from "../../../figures/findings";
import type { Table } from "../../../figures/table";
import { gather, indicesWhere } from "../../../math/order";
import { numberColumn } from "../../../trace/columns";
import { UsageError } from "../../../trace/errors";
import { counted } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { chosenClass, forecastClasses, scoreColumns } from "../tables";
import type { AlarmsParameters } from "./declaration";

/** The forecasts under one detector. */
export interface Response {
  name: string;
  issued: IssuedForecasts;
  /** 1 on a job whose end raised an alarm in its narrowest class. */
  alarms: Float64Array;
  /** 1 on a job that was submitted while that class was responding to an alarm. */
  isAfterAlarm: Uint8Array;
}

/** Scores each response on the jobs in `members`, or on all jobs. */
export function responseTable(
  jobs: Jobs,
  responses: Response[],
  of: string,
  members?: Uint32Array,
) {
  const rows = responses.map(({ name, issued, alarms }) => ({
    detector: name,
    alarms: sum(members ? gather(alarms, members) : alarms),
    ...scoresOf(jobs, issued, members),
  }));
  return {
    id: members ? "responses-of-class" : "responses",
    title: `Effect of the alarm response: ${of}`,
    hint: `Responding to the two smoothers' alarms ${effectOf(rows[0], rows[1])}`,
    clock: jobs.clock,
    columns: scoreColumns({ detector: ["Detector", "text"], alarms: ["Alarms", "count"] }, rows),
    rows,
  } satisfies Table;
}

export type AlarmsRun = RunView<AlarmsParameters, Response[]>;

export function run(
  jobs: Jobs,
  parameters: AlarmsParameters,
  { earlier, onProgress }: RunContext<Response[]>,
): Result<Response[]> {
  if (parameters.slow >= parameters.fast)
    throw new UsageError(
      `slow cannot be ${parameters.slow}. It must be less than fast, which is ${parameters.fast}.`,
    );
  const classes = forecastClasses(jobs, parameters.by);
  chosenClass(jobs, classes, parameters.class);
  const detectors = Object.entries({
    "Two smoothers": () => twoSmootherDetector(parameters),
    None: undefined,
    "Three sigma": () => threeSigmaDetector(parameters),
  });
  const model =
    earlier ??
    detectors.map(([name, make], i) => ({
      name,
      ...respond(jobs, classes.by, make, partProgress(onProgress, i, detectors.length)),
    }));
  const table = responseTable(jobs, model, "all jobs");
  const [responding, without] = table.rows;
  const afterAlarms = indicesWhere(jobs.count, (job) => model[0].isAfterAlarm[job]);
  const after = model.slice(0, 2).map(({ issued }) => scoresOf(jobs, issued, afterAlarms));
  const verdict = verdictOn(responding.alarms, table.rows, after);
  return {
    values: {
      alarms: responding.alarms,
      accuracy: responding.accuracy,
      accuracyWithout: without.accuracy,
      accuracyAfter: after[0].accuracy,
      accuracyAfterWithout: after[1].accuracy,
      meanAbsoluteError: responding.meanAbsoluteError,
      meanAbsoluteErrorWithout: without.meanAbsoluteError,
    },
    tables: [findingsTable(jobs.clock, { "The response": verdict }), table],
    columns: { alarm: numberColumn("Alarm", "count", model[0].alarms) },
    notes: [
      ...forecastNotes(jobs, classes.by),
      `The forecasts are those of the predictor auto. After an alarm, and until ${RESPONSE_JOBS} more of its jobs have ended, a class is forecast from its jobs since the change, and its intervals are widened.`,
    ],
    model,
  };
}

function respond(
  jobs: Jobs,
  by: string,
  makeDetector: (() => ChangeDetector) | undefined,
  onProgress: OnProgress,
) {
  const predictor = perClass(jobs, by, ALL_MODELS, makeDetector);
  const responseOf = (job: number) => predictor.ladderOf(job).at(-1)?.response;
  const alarms = new Float64Array(jobs.count);
  const isAfterAlarm = new Uint8Array(jobs.count);
  const watched: Predictor = {
    ...predictor,
    forecast(job, now) {
      if (responseOf(job)?.horizon) isAfterAlarm[job] = 1;
      return predictor.forecast(job, now);
    },
    learn(job, runtime, now) {
      predictor.learn(job, runtime, now);
      if (responseOf(job)?.sinceAlarm === 0) alarms[job] = 1;
    },
  };
  const { issued } = issueForecasts(jobs, calibrated(jobs, watched), onProgress);
  return { issued, alarms, isAfterAlarm };
}

/** How the response changes accuracy, to three decimals. */
function effectOf(responding: Scores, without: Scores): string {
  const change = responding.accuracy - without.accuracy;
  if (!(Math.abs(change) >= 0.0005)) return "leaves accuracy unchanged";
  return `${change > 0 ? "raises" : "lowers"} accuracy by ${Math.abs(change).toFixed(3)}`;
}

/** Whether the response helped on this log. Each pair has the scores with it and without it. */
function verdictOn(alarms: number, overall: Scores[], after: Scores[]): string[] {
  if (alarms === 0) return ["No class raised an alarm, so there was nothing to respond to."];
  const rate = `${counted(alarms, "alarm")} came from ${counted(overall[0].jobs, "job")}, or ${((1000 * alarms) / overall[0].jobs).toFixed(1)} in 1,000.`;
  if (after[0].jobs === 0)
    return ["No class submitted a job just after its alarm, so the response is untested.", rate];
  return [
    `The response ${effectOf(overall[0], overall[1])} over all jobs, and ${effectOf(after[0], after[1])} on the ${counted(after[0].jobs, "job")} submitted just after an alarm.`,
    rate,
    `A job is just after an alarm if fewer than ${RESPONSE_JOBS} of its class's jobs had ended since.`,
  ];
}
