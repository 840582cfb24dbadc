import { lastTwo } from "./last-two";
import type { MakePredictor } from "./predictor";
import { requested } from "./requested";

export const PREDICTORS = { requested, "last-two": lastTwo } satisfies Record<
  string,
  MakePredictor
>;

export type PredictorId = keyof typeof PREDICTORS;
