import type { Random } from "../../../math/random";
import type { Seconds } from "../../../trace/metrics";
import type { Profile } from "../profile";

/** Availability profiles: after all jobs, and after the planned jobs alone. */
export interface Availability {
  all: Profile;
  planned: Profile;
}

export interface JobShapes {
  processors: number;
  width: Float64Array;
  length: Float64Array;
  /** The processors that planned jobs must leave to the others, unless one needs them for itself. */
  kept: number;
}

/** The start of a job's earliest gap. */
export function gapFor(
  { all, planned }: Availability,
  job: number,
  shapes: JobShapes,
  from?: Seconds,
): Seconds {
  const width = shapes.width[job];
  const length = shapes.length[job];
  const needed = Math.min(shapes.processors, width + shapes.kept);
  let start = all.earliest(width, length, from);
  while (shapes.kept > 0) {
    const allowed = planned.earliest(needed, length, start);
    if (allowed === start) break;
    start = all.earliest(width, length, allowed);
  }
  return start;
}

/** Puts a job in its earliest gap, and gives its start. */
export function place(room: Availability, job: number, shapes: JobShapes, from?: Seconds): Seconds {
  const start = gapFor(room, job, shapes, from);
  const end = start + shapes.length[job];
  if (shapes.kept > 0) room.planned.take(shapes.width[job], start, end);
  room.all.take(shapes.width[job], start, end);
  return start;
}

/** Tries random swaps of two jobs, and keeps those that lower the planned wait. */
export function improveOrder(
  room: Availability,
  first: number[],
  shapes: JobShapes,
  swaps: number,
  random: Random,
) {
  const { length } = first;
  // A job's delay is counted from the start that it would have alone, so that a poor plan shows early.
  const order = first.map((job) => ({ job, alone: gapFor(room, job, shapes) }));
  const copyOf = ({ all, planned }: Availability) => ({
    all: all.copy(),
    planned: shapes.kept > 0 ? planned.copy() : planned,
  });
  /** The plan before each place in the order, and after the last. */
  const stages = [{ room, delay: 0 }];

  function restage(from: number): void {
    for (let i = from; i < length; i++) {
      const next = copyOf(stages[i].room);
      const { job, alone } = order[i];
      stages[i + 1] = {
        room: next,
        delay: stages[i].delay + place(next, job, shapes, alone) - alone,
      };
    }
  }

  function isBetter(from: number): boolean {
    const [trial, least] = [copyOf(stages[from].room), stages[length].delay];
    let { delay } = stages[from];
    for (let i = from; i < length && delay < least; i++)
      delay += place(trial, order[i].job, shapes, order[i].alone) - order[i].alone;
    return delay < least;
  }

  restage(0);
  // A short order has few swaps to try.
  for (
    let turn = Math.min(swaps, length * (length - 1));
    turn > 0 && stages[length].delay > 0;
    turn--
  ) {
    const i = Math.floor(random() * length);
    const j = (i + 1 + Math.floor(random() * (length - 1))) % length;
    const [a, b] = [order[i], order[j]];
    if (
      shapes.width[a.job] === shapes.width[b.job] &&
      shapes.length[a.job] === shapes.length[b.job]
    )
      continue;
    [order[i], order[j]] = [b, a];
    if (isBetter(Math.min(i, j))) restage(Math.min(i, j));
    else [order[i], order[j]] = [a, b];
  }
  return order.map(({ job }) => job);
}
