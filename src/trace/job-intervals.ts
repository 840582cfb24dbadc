import { cached } from "../math/cache";
import { narrowed } from "../math/numbers";
import { elapsedTimes, type Jobs } from "./jobs";

/** When each job held its processors. One that ran with no known wait is placed at its submission. */
export const jobIntervals = cached((jobs: Jobs) => {
  const [[submit, wait], elapsed] = [jobs.valuesOf("submit", "wait"), elapsedTimes(jobs)];
  const [start, end] = [new Float64Array(jobs.count), new Float64Array(jobs.count)];
  for (let job = 0; job < jobs.count; job++) {
    const waited = wait[job];
    start[job] = submit[job] + (Number.isNaN(waited) && elapsed[job] >= 0 ? 0 : waited);
    end[job] = start[job] + elapsed[job];
  }
  return { start: narrowed(start), end: narrowed(end) };
});

/** When each job stopped waiting. A pending one waits for ever. */
export const queueExits = cached((jobs: Jobs) => {
  const [submit, wait] = jobs.valuesOf("submit", "wait");
  const { codes, texts } = jobs.texts("status");
  const pending = texts.includes("pending") ? texts.indexOf("pending") : NaN;
  const exits = new Float64Array(jobs.count);
  for (let job = 0; job < exits.length; job++)
    exits[job] = codes[job] === pending ? Infinity : submit[job] + (wait[job] || 0);
  return narrowed(exits);
});
