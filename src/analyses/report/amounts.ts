import { cached } from "../../math/cache";
import type { Numbers } from "../../math/numbers";
import type { Unit } from "../../trace/columns";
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

/** The hours of each resource that the log records. */
export const resourceAmounts = (jobs: Jobs) =>
  ALL_RESOURCES.filter((each) => hasHours(jobs, each)).map((each) => hoursAmount(each));
