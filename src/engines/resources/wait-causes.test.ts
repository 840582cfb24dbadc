import { max, range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inTurns } from "../../math/cache";
import { workspaceWith } from "../../testing/resources";
import { SEEDED } from "../../testing/traces";
import { contentionOf, peakCapacities } from "./contention";
import { CAUSES, splitWaits } from "./wait-causes";

const SIZES = ["processors", "gpus", "requestedMemory"];

async function split(given, capacities) {
  const { jobs } = await workspaceWith(given);
  const parts = splitWaits(contentionOf(jobs, jobs), capacities ?? peakCapacities(jobs));
  return given.map((_, job) => parts.map((part) => part[job]));
}

/** The method as it is stated, second by second. */
function slowSplit(jobs) {
  const runningAt = (time, { partition }) =>
    jobs.filter(
      (job) =>
        job.partition === partition &&
        job.submit + job.wait <= time &&
        time < job.submit + job.wait + job.runtime,
    );
  const total = (some, size) => sum(some, (job) => job[size]);
  const peak = (job, size) =>
    max(jobs, ({ submit, wait }) => total(runningAt(submit + wait, job), size));
  function causeAt(time, job) {
    if (time < job.eligible) return "held";
    const running = runningAt(time, job);
    const lacked = SIZES.filter(
      (size) => total(running, size) + Math.min(job[size] ?? 0, peak(job, size)) > peak(job, size),
    );
    const own = running.filter(({ user }) => user && user === job.user);
    if (lacked.some((size) => total(own, size) > total(running, size) / 2)) return "own-jobs";
    return lacked.length > 0 ? "full" : "idle";
  }
  return jobs.map((job) => {
    const causes = range(job.submit, job.submit + job.wait).map((time) => causeAt(time, job));
    return CAUSES.map((cause) => causes.filter((each) => each === cause).length);
  });
}

const anyLog = (time) =>
  fc
    .array(
      fc.record({
        submit: time(30),
        wait: time(25),
        runtime: time(30),
        eligible: fc.option(time(45), { freq: 2 }),
        processors: fc.integer({ min: 1, max: 8 }),
        gpus: fc.constantFrom(null, 0, 0.25, 1, 4),
        requestedMemory: fc.constantFrom(null, 100, 700, 3000),
        user: fc.constantFrom("a", "a", "b", "c", "d", "e", null),
        partition: fc.constantFrom("p", "p", "q", null),
      }),
      { minLength: 1, maxLength: 30, size: "max" },
    )
    .map((jobs) => jobs.sort((a, b) => a.submit - b.submit));

test("it agrees with a split made second by second", async () => {
  const seen = [0, 0, 0, 0];
  await fc.assert(
    fc.asyncProperty(anyLog(fc.nat), async (jobs) => {
      const expected = slowSplit(jobs);
      expect(await split(jobs)).toEqual(expected);
      for (const cause of seen.keys()) seen[cause] += sum(expected, (parts) => parts[cause]);
    }),
    { ...SEEDED, numRuns: 80 },
  );
  expect(Math.min(...seen)).toBeGreaterThan(100);
});

test("the owner of over half is found among hundreds", async () => {
  const small = range(300).map((i) => ({ wait: 0, runtime: 10, processors: 1, user: `u${i}` }));
  const [large, queued] = [0, 10].map((wait) => ({
    wait,
    runtime: 10,
    processors: 301,
    user: "u277",
  }));
  const parts = await split([
    ...small,
    large,
    queued,
    { ...queued, wait: 5, runtime: 0, user: "u21" },
  ]);
  expect(parts.slice(-2)).toEqual([
    [0, 10, 0, 0],
    [0, 0, 5, 0],
  ]);
});

test("the parts add up to the wait, also in fractions of a second", async () => {
  const tenths = (most) => fc.nat(10 * most).map((each) => each / 10);
  await fc.assert(
    fc.asyncProperty(anyLog(tenths), async (jobs) => {
      for (const [job, parts] of (await split(jobs)).entries()) {
        expect(Math.min(...parts)).toBeGreaterThanOrEqual(0);
        expect(sum(parts)).toBeCloseTo(jobs[job].wait, 9);
      }
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

test("room is judged against the capacities that are given", async () => {
  const jobs = [
    { wait: 0, runtime: 10, processors: 4, user: "a" },
    { wait: 10, runtime: 10, processors: 4, user: "b" },
  ];
  expect((await split(jobs))[1]).toEqual([0, 0, 10, 0]);
  expect((await split(jobs, [[8]]))[1]).toEqual([0, 0, 0, 10]);
});

test("thirds of a GPU fill it, and leave no trace when they end", async () => {
  const job = (submit, wait) => ({ submit, wait, runtime: 10, gpus: 1 / 3 });
  const jobs = [job(0, 0), job(0, 0), job(0, 0), job(0, 12), { ...job(20, 5), gpus: 1 }];
  expect((await split(jobs)).slice(3)).toEqual([
    [0, 0, 10, 2],
    [0, 0, 2, 3],
  ]);
});

test("work that is broken off after every step gives the same parts", async () => {
  const given = range(500).map((i) => ({
    submit: i,
    wait: (i * 7) % 90,
    runtime: 40,
    processors: 1 + (i % 5),
    user: `u${i % 3}`,
  }));
  const { jobs } = await workspaceWith(given);
  let turns = 0;
  const work = () => {
    turns++;
    return splitWaits(contentionOf(jobs, jobs), peakCapacities(jobs));
  };
  const parts = await inTurns(work, undefined, 0);
  expect(turns).toBeGreaterThan(1);
  expect(given.map((_, job) => parts.map((part) => part[job]))).toEqual(await split(given));
});
