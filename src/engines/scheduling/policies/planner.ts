import type { Random } from "../../../math/random";
import type { Seconds } from "../../../trace/metrics";
import type { Profile } from "../profile";

export interface JobShapes {
  width: Float64Array;
  length: Float64Array;
}

/** Puts a job in its earliest gap, and gives its start. */
export function place(room: Profile, job: number, { width, length }: JobShapes, from?: Seconds) {
  const start = room.earliest(width[job], length[job], from);
  room.take(width[job], start, start + length[job]);
  return start;
}

/** Tries random swaps of two jobs, and keeps those that lower the planned wait. */
export function improveOrder(
  room: Profile,
  first: number[],
  shapes: JobShapes,
  swaps: number,
  random: Random,
) {
  const { length } = first;
  // A job's delay is counted from the start that it would have alone, so that a poor plan shows early.
  const order = first.map((job) => ({
    job,
    alone: room.earliest(shapes.width[job], shapes.length[job]),
  }));
  /** The plan before each place in the order, and after the last. */
  const stages = [{ room, delay: 0 }];

  function restage(from: number): void {
    for (let i = from; i < length; i++) {
      const next = stages[i].room.copy();
      const { job, alone } = order[i];
      stages[i + 1] = {
        room: next,
        delay: stages[i].delay + place(next, job, shapes, alone) - alone,
      };
    }
  }

  function isBetter(from: number): boolean {
    const [trial, least] = [stages[from].room.copy(), stages[length].delay];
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
