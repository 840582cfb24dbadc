import { cached } from "../../math/cache";
import { HOUR } from "../../math/calendar";
import type { Numbers } from "../../math/numbers";
import { gather } from "../../math/order";
import type { Unit } from "../../trace/columns";
import {
  MEASURED_RESOURCES,
  type MeasuredResource,
  USE_FIELDS,
  usedHours,
} from "../../trace/efficiency";
import { jobIntervals } from "../../trace/job-intervals";
import { hasHours, type Jobs } from "../../trace/jobs";
import { ALL_RESOURCES, type Resource } from "../../trace/resources";
import { hoursIn, type Slice } from "./slice";

/** Something of each job that adds up, over classes of jobs and over periods. */
export interface Amount {
  /** In values and rows. */
  key: string;
  /** Each row's part of it in the period, or NaN. */
  partsIn(slice: Slice): Numbers;
}

/** An amount that the user has asked for. */
export interface Sum extends Amount {
  label: string;
  /** As in "jobs with no charge", where the label is too long for that. */
  noun?: string;
  unit: Unit;
  /** The key of the number of jobs that ran in the period, and have no value. */
  lacking: string;
  /** What is summed, in a sentence. */
  definition: string;
}

/** Each row's hours in the period, times a field that it held all through its run. */
export const heldIn = cached((slice: Slice, field: string, unitSize: number) => {
  const [{ rows }, hours, sizes] = [slice, hoursIn(slice), slice.jobs.values(field)];
  const held = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) held[i] = (hours[i] * sizes[rows[i]]) / unitSize;
  return held;
});

export const hoursAmount = cached(
  ({ hours, size, unitSize }: Resource): Amount => ({
    key: hours,
    partsIn: (slice) => heldIn(slice, size, unitSize),
  }),
);

/** Each row's held, used and idle hours, shared among periods as its run time is. */
const usedIn = cached((slice: Slice, id: MeasuredResource) => {
  const { jobs, rows } = slice;
  const [{ start, end }, hours] = [jobIntervals(jobs), hoursIn(slice)];
  const parts = usedHours(id, (field) => gather(jobs.values(field), rows));
  const { held, used, idle } = parts;
  for (let i = 0; i < rows.length; i++) {
    const share = hours[i] / ((end[rows[i]] - start[rows[i]]) / HOUR);
    held[i] *= share;
    used[i] *= share;
    idle[i] *= share;
  }
  return parts;
});

/** The hours of each resource that the log records: in all, and held, used and idle where it has the use. */
export const resourceAmounts = cached((jobs: Jobs): Amount[] => [
  ...ALL_RESOURCES.filter((each) => hasHours(jobs, each)).map((each) => hoursAmount(each)),
  ...MEASURED_RESOURCES.filter((id) => jobs.has(USE_FIELDS[id])).flatMap((id) =>
    (["held", "used", "idle"] as const).map(
      (kind): Amount => ({ key: `${id} ${kind}`, partsIn: (slice) => usedIn(slice, id)[kind] }),
    ),
  ),
]);
