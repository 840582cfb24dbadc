import { pairs } from "d3-array";
import fc from "fast-check";
import { expect } from "vitest";
import { DAY } from "../math/calendar";
import { habitualJobs } from "./habits";
import { firstOrder, simulated } from "./series";
import { anyJobs } from "./traces";

const SHAPES = [
  () => 0,
  () => 1e12,
  (_, i) => i,
  (_, i) => i % 2,
  (_, i) => (i > 150 ? 1e-9 : 0),
  (_, __, noise) => noise,
  (_, __, noise) => (noise > 2 ? 1e6 : 0),
  (_, __, noise) => Math.abs(noise),
];

/** Constants, ramps and spikes, of any length, with a gap and empty cells. */
export const anySeries = fc
  .record({
    length: fc.integer({ min: 3, max: 320 }),
    step: fc.constantFrom(0.5, 300, 4321, 86_400),
    shapes: fc.array(fc.constantFrom(...SHAPES), { minLength: 2, maxLength: 2 }),
    gap: fc.tuple(fc.nat(320), fc.nat(100)),
    empty: fc.tuple(fc.integer({ min: 1, max: 320 }), fc.nat(100)),
  })
  .map(({ length, step, shapes, gap, empty }) => {
    const [load, memory] = shapes.map((shape) =>
      Array.from(simulated(length, shape), (value, i) =>
        i >= empty[0] && i < empty[0] + empty[1] ? "" : value,
      ),
    );
    const timestamp = load.map((_, i) => step * (i < gap[0] ? i : i + gap[1]));
    return { timestamp, load, memory };
  });

/** Ten days of complete jobs, with untidy ones among them. They give an analysis all that it needs. */
export const suitedJobs = (count) =>
  fc.tuple(fc.nat(), anyJobs).map(([seed, untidy]) => [
    ...habitualJobs(count, { seed, requestedTime: 3600, status: 1 }).map((job, i) => ({
      ...job,
      submit: Math.round((10 * DAY * i) / count),
      processors: 2 ** ((seed + i) % 5),
    })),
    ...untidy.map((job) => ({ ...job, submit: job.submit % (10 * DAY) })),
  ]);

/** Likewise a host's load with no gap, beside a column of any shape. */
export const suitedSeries = fc
  .tuple(fc.nat(), fc.integer({ min: 300, max: 600 }), fc.constantFrom(...SHAPES))
  .map(([seed, length, shape]) => ({
    load: firstOrder(length, { phi: 0.9, mean: 2, sigma: 0.1, seed }),
    memory: simulated(length, shape),
  }));

const noneHas = (jobs, ...fields) => !jobs.some((job) => fields.every((name) => job[name] > 0));

/** What an analysis may say that a small input lacks, and how to tell that the input does lack it. */
const LACKS = [
  [
    /^No job has a value for (\w+), which .* needs\./,
    (jobs, [, field]) => jobs.every((job) => (job[field] ?? -1) === -1),
  ],
  [/^No job ran on a host with a known size/, (jobs) => noneHas(jobs, "runtime", "wait")],
  // In so short a log, a job with GPUs may be the only one to show its node.
  [/^No job with GPUs fits a node/, (jobs) => jobs.length < 10],
  [/^No job is left to score\. .* no positive run time/, (jobs) => noneHas(jobs, "runtime")],
  [
    /^No job is left to replay\. Left out \d+ jobs? with no |^No job has both a run time above zero and a size/,
    (jobs) => noneHas(jobs, "runtime", "processors"),
  ],
  [
    /^Reliability cannot be learned until (\d+) jobs have finished/,
    (jobs, [, least]) => jobs.length <= Number(least),
  ],
  [
    /^The submissions span .*, or ([01]) periods? of .* The study needs from 2 /,
    (jobs) => jobs.length < 3 || jobs.every(({ submit }) => submit < DAY),
  ],
  [
    /^There is too little history: (?:no|(\d+)) steps?.*, and a forecast needs (\d+)\./,
    (_, [, steps = 0, least]) => Number(steps) < Number(least),
  ],
  [
    /^\w+ has no sample in [\d,]+ of [\d,]+ steps/,
    ({ timestamp, load }) =>
      load.includes("") || new Set(pairs(timestamp, (a, b) => b - a)).size > 1,
  ],
  [/^(\w+) has negative values/, (series, [, name]) => series[name].some((value) => value < 0)],
  [/^The last 30% of the series has too few samples to test forecasts on\./],
  [/^Under this load, a task of .* never ends within an unbroken stretch/],
];

export function expectFairRefusal(error, input) {
  expect(error.name, error.stack).toBe("InputError");
  expect(error.message).not.toMatch(/NaN|Infinity|undefined/);
  const [words, isLacking = () => true] = LACKS.find(([each]) => each.test(error.message)) ?? [];
  expect(words, `"${error.message}" is no expected refusal`).toBeDefined();
  expect(isLacking(input, words.exec(error.message)), `"${error.message}" is untrue`).toBe(true);
}
