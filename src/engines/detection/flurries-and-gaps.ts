import { DAY } from "../../math/calendar";
import { gather, indicesWhere } from "../../math/order";
import { knownValues, quantile, totals } from "../../math/statistics";

const LEAST_JOBS = 100;
const TIMES_THE_MEDIAN_DAY = 5;

export interface Flurry {
  user: number;
  rows: Uint32Array;
  days: number;
  /** Its jobs per day, divided by the workload's median jobs per day. */
  factor: number;
}

/** Runs of days on which one user alone submits far more than everyone does on a usual day. */
export function findFlurries(
  submit: Float64Array,
  rowsByUser: Uint32Array[],
  strictness = 1,
): Flurry[] {
  const medianDay = quantile(
    Float64Array.from(daysOf(submit), ({ from, to }) => to - from),
    0.5,
  );
  const least = strictness * Math.max(LEAST_JOBS, TIMES_THE_MEDIAN_DAY * medianDay);
  return rowsByUser.flatMap((rows, user) => {
    const busyDays = daysOf(gather(submit, rows)).filter(({ from, to }) => to - from >= least);
    const merged: ((typeof busyDays)[number] & { days: number })[] = [];
    for (const today of busyDays) {
      const last = merged.at(-1);
      if (last?.day === today.day - 1)
        Object.assign(last, { day: today.day, to: today.to, days: last.days + 1 });
      else merged.push({ ...today, days: 1 });
    }
    return merged.map(({ from, to, days }) => ({
      user,
      rows: rows.subarray(from, to),
      days,
      factor: (to - from) / days / medianDay,
    }));
  });
}

/** The stretch of ascending times that falls on each non-empty day of the trace's clock. */
function daysOf(times: Float64Array) {
  const days: { day: number; from: number; to: number }[] = [];
  times.forEach((time, i) => {
    if (Number.isNaN(time)) return;
    const day = Math.floor(time / DAY);
    if (days.at(-1)?.day !== day) days.push({ day, from: i, to: i });
    days[days.length - 1].to++;
  });
  return days;
}

const TIMES_THE_P99_GAP = 10;

/** Long stretches with no submission, each given by the job after it. */
export function findGaps(submit: Float64Array, strictness = 1) {
  const lengths = submit.map((time, job) => time - submit[job - 1]);
  const p99Gap = Math.max(1, quantile(knownValues(lengths), 0.99));
  const least = strictness * Math.max(DAY, TIMES_THE_P99_GAP * p99Gap);
  const { mean } = totals(lengths);
  return Array.from(
    indicesWhere(lengths.length, (job) => lengths[job] > least),
    (row) => ({
      row,
      length: lengths[row],
      // Weighted by the number of jobs that would have arrived at the mean rate.
      strength: Math.log(lengths[row] / p99Gap) * Math.sqrt(lengths[row] / mean),
    }),
  );
}
