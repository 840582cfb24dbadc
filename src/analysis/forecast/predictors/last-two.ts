import type { MakePredictor } from "./predictor";

/** After Tsafrir, Etsion and Feitelson. Jobs with no user share one history. */
export const lastTwo: MakePredictor = (jobs) => {
  const { codes, texts } = jobs.texts("user");
  const request = jobs.numbers("requestedTime");
  const latest = new Float64Array(texts.length + 1).fill(NaN);
  const previous = latest.slice();
  return {
    forecast(job) {
      const mean = (latest[codes[job] + 1] + previous[codes[job] + 1]) / 2;
      // Rounding a mean of under a second down would forecast no time at all.
      return Math.floor(mean) || mean || request[job];
    },
    learn(job, runtime) {
      previous[codes[job] + 1] = latest[codes[job] + 1];
      latest[codes[job] + 1] = runtime;
    },
  };
};
