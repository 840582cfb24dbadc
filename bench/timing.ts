import { median } from "d3-array";

export const REPEATS = 5;

/** How long the pointer rests before it presses, or lets go of a file. */
export const AIMING_MS = 500;

export const ms = (value) => `${Math.round(value).toLocaleString("en-US")} ms`;

export const against = (ours, theirs) =>
  `${ms(theirs)}, ${(theirs / ours).toFixed(2)} times as long`;

export async function elapsed(task) {
  const started = performance.now();
  await task();
  return performance.now() - started;
}

/** The median time of each task. They take turns, so that a busy machine slows them alike. */
export async function timed(...tasks) {
  const times = tasks.map(() => []);
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const [i, task] of tasks.entries()) times[i].push(await elapsed(task));
  }
  return times.map((each) => median(each));
}
