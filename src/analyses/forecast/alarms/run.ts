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
  threeSigmaDetector,
  twoSmootherDetector,
} from "../../../engines/prediction/per-class/class-state";
import { ALL_MODELS } from "../../../engines/prediction/per-class/models";
import { type AlarmOptions, perClass } from "../../../engines/prediction/per-class/per-class";
import { forecastNotes } from "../../../engines/prediction/scored";
import { scoresOf } from "../../../engines/prediction/scores";
import type { Table } from "../../../figures/table";
import { gather } from "../../../math/order";
import { numberColumn } from "../../../trace/columns";
import { UsageError } from "../../../trace/errors";
import type { Jobs } from "../../../trace/jobs";
import { chosenClass, forecastClasses, scoreColumns } from "../tables";
import type { AlarmsParameters } from "./declaration";

/** The forecasts under one detector. */
export interface Response {
  name: string;
  issued: IssuedForecasts;
  /** 1 on a job whose end raised an alarm in its narrowest class. */
  alarms: Float64Array;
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
  const change = rows[0].accuracy - rows[1].accuracy;
  const verdict = `${change > 0 ? "raises" : "lowers"} accuracy by ${Math.abs(change).toFixed(3)}`;
  return {
    id: members ? "responses-of-class" : "responses",
    title: `Effect of the alarm response: ${of}`,
    hint: `Responding to the two smoothers' alarms ${Math.abs(change) < 0.0005 ? "leaves accuracy unchanged" : verdict}`,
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
  const makeDetector = () => twoSmootherDetector(parameters);
  const reactions = Object.entries<AlarmOptions>({
    "Two smoothers": { makeDetector },
    None: {},
    "Two smoothers, keeping the horizon": { makeDetector, ignoresHorizon: true },
    "Three sigma": { makeDetector: () => threeSigmaDetector(parameters) },
  });
  const model =
    earlier ??
    reactions.map(([name, reaction], i) => ({
      name,
      ...respond(jobs, classes.by, reaction, partProgress(onProgress, i, reactions.length)),
    }));
  const table = responseTable(jobs, model, "all jobs");
  const [responding, without] = table.rows;
  return {
    values: {
      alarms: responding.alarms,
      accuracy: responding.accuracy,
      accuracyWithout: without.accuracy,
      meanAbsoluteError: responding.meanAbsoluteError,
      meanAbsoluteErrorWithout: without.meanAbsoluteError,
    },
    tables: [table],
    columns: { alarm: numberColumn("Alarm", "count", model[0].alarms) },
    notes: [
      ...forecastNotes(jobs, classes.by),
      "The forecasts are those of the predictor auto. An alarm restarts the class's models, widens its intervals, and lets only its first few unfinished jobs use its forecast; the others use the broader class's.",
    ],
    model,
  };
}

function respond(jobs: Jobs, by: string, reaction: AlarmOptions, onProgress: OnProgress) {
  const predictor = perClass(jobs, by, ALL_MODELS, reaction);
  const alarms = new Float64Array(jobs.count);
  const learn: typeof predictor.learn = (job, runtime, now) => {
    predictor.learn(job, runtime, now);
    if (predictor.ladderOf(job).at(-1)?.sinceAlarm === 0) alarms[job] = 1;
  };
  const { issued } = issueForecasts(jobs, calibrated(jobs, { ...predictor, learn }), onProgress);
  return { issued, alarms };
}
