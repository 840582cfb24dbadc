import type { Result, RunContext, Shown } from "../../../contracts/analysis";
import { calibrated } from "../../../engines/prediction/calibration/calibrated";
import { issueForecasts, type OnProgress, partOf } from "../../../engines/prediction/issue";
import {
  threeSigmaWatch,
  twoSmootherWatch,
} from "../../../engines/prediction/per-class/class-state";
import { ALL_MODELS } from "../../../engines/prediction/per-class/models";
import { perClass, type Reaction } from "../../../engines/prediction/per-class/per-class";
import { conventions } from "../../../engines/prediction/scored";
import { numberColumn } from "../../../trace/columns";
import { UsageError } from "../../../trace/errors";
import type { Jobs } from "../../../trace/jobs";
import { chosenClass, forecastClasses } from "../class-table";
import type { AlarmsParameters } from "./declaration";
import { type Response, responseTable } from "./responses";

export type ShownAlarms = Shown<AlarmsParameters, Response[]>;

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
  const makeWatch = () => twoSmootherWatch(parameters);
  const reactions = Object.entries<Reaction>({
    "Two smoothers": { makeWatch },
    None: {},
    "Two smoothers, keeping the horizon": { makeWatch, ignoresHorizon: true },
    "Three sigma": { makeWatch: () => threeSigmaWatch(parameters) },
  });
  const model =
    earlier ??
    reactions.map(([name, reaction], i) => ({
      name,
      ...respond(jobs, classes.by, reaction, partOf(onProgress, i, reactions.length)),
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
      ...conventions(jobs, classes.by),
      "The forecasts are those of the predictor auto. An alarm restarts the class's models, widens its intervals, and lets only its first few unfinished jobs use its forecast; the others use the broader class's.",
    ],
    model,
  };
}

function respond(jobs: Jobs, by: string, reaction: Reaction, onProgress: OnProgress) {
  const predictor = perClass(jobs, by, ALL_MODELS, reaction);
  const alarms = new Float64Array(jobs.count);
  const learn: typeof predictor.learn = (job, runtime, now) => {
    predictor.learn(job, runtime, now);
    if (predictor.ladderOf(job).at(-1)?.sinceAlarm === 0) alarms[job] = 1;
  };
  const { issued } = issueForecasts(jobs, calibrated(jobs, { ...predictor, learn }), onProgress);
  return { issued, alarms };
}
