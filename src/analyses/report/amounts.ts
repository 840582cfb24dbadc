import { cached } from "../../math/cache";
import type { Numbers } from "../../math/numbers";
import type { Unit } from "../../trace/columns";
import { MEASURED_RESOURCES, USE_FIELDS, usedHoursOf } from "../../trace/efficiency";
import { hasHours, type Jobs } from "../../trace/jobs";
import { ALL_RESOURCES, type Resource } from "../../trace/resources";

/** Something of each job that adds up, over classes of jobs and over periods. */
export interface Amount {
  /** In values and rows. */
  key: string;
  values: Numbers;
  /** If set, a value is held all through the run, and this much of it for an hour makes 1. */
  unitSize?: number;
  /** It does not grow with a job's time, as a fee does not, and so is never split between periods. */
  isFlat?: boolean;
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

export const hoursAmount = (jobs: Jobs, { hours, size, unitSize }: Resource): Amount => ({
  key: hours,
  values: jobs.values(size),
  unitSize,
});

/** The hours of each resource that the log records: in all, and held, used and idle where it has the use. */
export const resourceAmounts = cached((jobs: Jobs): Amount[] => [
  ...ALL_RESOURCES.filter((each) => hasHours(jobs, each)).map((each) => hoursAmount(jobs, each)),
  ...MEASURED_RESOURCES.filter((id) => jobs.has(USE_FIELDS[id])).flatMap((id) =>
    Object.entries(usedHoursOf(jobs, id)).map(([kind, values]) => ({
      key: `${id} ${kind}`,
      values,
    })),
  ),
]);
