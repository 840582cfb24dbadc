import type { MakePredictor } from "./predictor";

export const requested: MakePredictor = (jobs) => {
  jobs.require("requestedTime", "the requested predictor");
  const request = jobs.numbers("requestedTime");
  return { forecast: (job) => request[job], learn() {} };
};
