import { HOUR } from "../../../math/calendar";
import type { Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";
import { requestOrMedian } from "../baselines";
import { calibrated } from "../calibration/calibrated";
import { type Forecast, Pending, type Predictor } from "../predictor";
import { Candidates, candidateArray, LOG_OF_RANK, softmax } from "./candidates";
import { AT } from "./finished-jobs";
import { type JobRecord, observer } from "./history";

/** A job that used more of its request than this is taken to scale with it. */
const SCALING_SHARE = 0.3;
const FROM_REQUEST = { share: 0.9, weight: 0.02 };
const [OTHER_REQUEST, OTHER_SIZE] = [Math.log(0.3), Math.log(0.5)];

/** The weighted median of the user's latest run times, with weights that never change. */
export function similarFixed(jobs: Jobs): Predictor {
  const observe = observer(jobs, { latest: 64, perKind: 0 }, "user");
  const forNewcomers = calibrated(jobs, requestOrMedian(jobs));
  const [candidates, weights] = [new Candidates(), candidateArray()];
  const pending = new Pending<JobRecord>(jobs);

  function fromHistory(record: JobRecord, now: Seconds): Forecast {
    const { history, request, logRequest, logSize } = record;
    const { latest } = history;
    const { values } = latest;
    candidates.count = 0;
    for (let place = latest.count - 1; place >= 0; place--) {
      const other = latest.offsetOf(place);
      const ran = values[other + AT.runtime];
      const logRan = values[other + AT.logRuntime];
      const asked = values[other + AT.request];
      const growth = logRequest - values[other + AT.logRequest] || 0;
      const sizesApart = Math.abs(values[other + AT.logSize] - logSize);
      const i =
        growth !== 0 && ran > SCALING_SHARE * asked
          ? candidates.add((ran * request) / asked, logRan + growth, request, logRequest)
          : candidates.add(ran, logRan, request, logRequest);
      weights[i] =
        -0.3 * LOG_OF_RANK[i] -
        0.15 * Math.log(1 + (now - values[other + AT.ended]) / HOUR) +
        0.15 * (Math.min(0, logRan - values[other + AT.logRequest]) || 0) +
        (growth && OTHER_REQUEST - 0.5 * Math.abs(growth)) +
        (sizesApart && OTHER_SIZE - 0.3 * sizesApart);
    }
    if (request) {
      const runtime = FROM_REQUEST.share * request;
      const i = candidates.add(runtime, Math.log(runtime), request, logRequest);
      weights[i] = Math.log(FROM_REQUEST.weight);
    }
    candidates.sort();
    softmax(weights, candidates.count);
    return candidates.distribution(weights);
  }

  function close(job: number): JobRecord | undefined {
    const record = pending.take(job);
    record?.history.leave(record);
    return record;
  }

  return {
    forecast(job, now) {
      const record = observe(job, now);
      pending.set(job, record);
      if (record.history.latest.count > 0) return fromHistory(record, now);
      return {
        ...forNewcomers.forecast(job, now),
        fallback:
          "are the request, or the median so far, since none of the user's jobs had finished",
      };
    },
    learn(job, runtime, now) {
      forNewcomers.learn(job, runtime, now);
      const record = close(job);
      record?.history.add(record, runtime, now);
    },
    forget(job) {
      forNewcomers.forget(job);
      close(job);
    },
  };
}
