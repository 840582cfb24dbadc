import { cached } from "../math/cache";
import { mapped, type Numbers, narrowed } from "../math/numbers";
import { elapsedTimes, type Jobs } from "./jobs";

/** The sums, or nothing if one is unknown, has a fraction or is too large for 32 bits. */
function wholeSums(a: Numbers, b: Numbers): Numbers | undefined {
  const sums = new Int32Array(a.length);
  for (let job = 0; job < sums.length; job++) {
    sums[job] = a[job] + b[job];
    if (sums[job] !== a[job] + b[job]) return undefined;
  }
  return sums;
}

const startTimes = cached((submit: Numbers, wait: Numbers, elapsed: Numbers) => {
  const whole = wholeSums(submit, wait);
  if (whole) return narrowed(whole);
  const start = new Float64Array(submit.length);
  for (let job = 0; job < start.length; job++)
    start[job] = submit[job] + (Number.isNaN(wait[job]) && elapsed[job] >= 0 ? 0 : wait[job]);
  return narrowed(start);
});

/** When each job held its processors. One that ran with no known wait is placed at its submission. */
export const jobIntervals = cached((jobs: Jobs) => {
  const [[submit, wait], elapsed] = [jobs.valuesOf("submit", "wait"), elapsedTimes(jobs)];
  const start = startTimes(submit, wait, elapsed);
  const end = wholeSums(start, elapsed) ?? mapped(start, (time, job) => time + elapsed[job]);
  return { start, end: narrowed(end) };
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
