import type { Jobs } from "../../trace/jobs";
import { type CodeOptions, isColumn, isPath } from "../../trace/method-names";
import { columnPredictor, modulePredictor } from "../own/predictors";
import { lastTwo, median, requested } from "./baselines";
import { bayes } from "./bayes";
import { calibrated } from "./calibration/calibrated";
import type { AnyPredictor, PredictorId } from "./ids";
import { kalman } from "./kalman";
import { network } from "./network";
import { ALL_MODELS, type ModelId } from "./per-class/models";
import { perClass } from "./per-class/per-class";
import type { MakePredictor, Predictor, Settings } from "./predictor";
import { similarFixed } from "./similar/fixed";
import { similar } from "./similar/similar";

const ofModels =
  (...models: ModelId[]): MakePredictor =>
  (jobs, { classes }) =>
    perClass(jobs, classes, models);

const MODELS: Record<PredictorId, MakePredictor> = {
  similar,
  "similar-fixed": similarFixed,
  requested,
  "last-two": lastTwo,
  median,
  auto: ofModels(...ALL_MODELS),
  last: ofModels("last"),
  "median-of-ten": ofModels("median-of-ten"),
  smoothing: ofModels("smoothing"),
  holt: ofModels("holt"),
  polynomial: ofModels("polynomial"),
  autoregression: ofModels("autoregression"),
  kalman: (jobs, { classes }) => kalman(jobs, classes),
  "kalman-single": (jobs, { classes }) => kalman(jobs, classes, 1),
  "mixture-network": (jobs, settings) => network(jobs, settings),
  "single-network": (jobs, settings) => network(jobs, settings, { components: 1 }),
  "plain-mixture": (jobs, settings) => network(jobs, settings, { isBlind: true }),
  bayes,
};

/** Each model, with its distributions calibrated. */
export const PREDICTORS = Object.fromEntries(
  Object.entries(MODELS).map(([id, make]): [string, MakePredictor] => [
    id,
    (jobs, settings) => calibrated(jobs, make(jobs, settings)),
  ]),
) as Record<PredictorId, MakePredictor>;

export function makePredictor(
  id: AnyPredictor,
  jobs: Jobs,
  settings: Settings & CodeOptions,
): Predictor {
  if (isColumn(id)) return columnPredictor(jobs, id);
  return isPath(id) ? modulePredictor(jobs, id, settings) : PREDICTORS[id](jobs, settings);
}
