import { maxIndex } from "d3-array";
import type { Unit } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { counted, formatValue } from "../../trace/format";
import { jobName, type Slice } from "./slice";

/** What each task asks for of one resource, and what a machine has. */
export interface Resource {
  name: string;
  /** What the study calls a machine, and the parameter that sets its capacity. */
  holder: string;
  parameter: string;
  unit: Unit;
  requests: Float64Array;
  capacity: number;
}

/** Each request as a share of one machine. Throws if a task is larger than a machine. */
export function sharesOf(
  slice: Slice,
  { name, holder, parameter, unit, requests, capacity }: Resource,
): Float64Array {
  const tooLarge = requests.filter((request) => request > capacity).length;
  if (tooLarge === 0) return requests.map((request) => request / capacity);
  const task = maxIndex(requests);
  const write = (amount: number) => formatValue(amount, unit, slice.jobs.clock);
  const others =
    tooLarge > 1
      ? ` ${counted(tooLarge - 1, "other task is", "other tasks are")} too large as well.`
      : "";
  throw new InputError(
    `${jobName(slice, task)} asks for ${write(requests[task])} of ${name}, and a ${holder} has ${write(capacity)}.${others} Raise \`${parameter}\` to ${requests[task]}, or leave such jobs out with a rule.`,
  );
}
