import { range, sum } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inFull } from "../../../testing/effort";
import { ON_POOLS, simulate } from "../../../testing/replays";
import { SEEDED } from "../../../testing/traces";
import { PREDICTOR_IDS } from "../../prediction/ids";
import { ORDERS } from "./formula";

const seconds = fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 400 }));
const anyWorkload = fc.integer({ min: 1, max: 12 }).chain((size) => {
  const job = fc.record({
    submit: fc.oneof(fc.nat(40), fc.nat(900)),
    processors: fc.integer({ min: 1, max: size }),
    runtime: seconds,
    requestedTime: seconds,
    user: fc.nat(1),
  });
  return fc
    .array(job, { minLength: 1, maxLength: 30, size: "max" })
    .map((jobs) => ({ size, jobs: jobs.sort((a, b) => a.submit - b.submit) }));
});

async function replayed({ size, jobs }, parameters) {
  const { simulated, records } = (await simulate(jobs, { processors: size, ...parameters })).model;
  return jobs.map((job, i) => ({
    ...job,
    start: simulated.start[i],
    end: simulated.end[i],
    reservation: records.reservation[i],
    lanes: [...simulated.blocks.job.keys()].flatMap((block) =>
      simulated.blocks.job[block] === i
        ? range(simulated.blocks.bottom[block], simulated.blocks.top[block])
        : [],
    ),
  }));
}

const holds = (check, more = fc.constant(), numRuns = 60) =>
  fc.assert(fc.asyncProperty(anyWorkload, more, check), {
    ...SEEDED,
    numRuns: numRuns / inFull(1, 4),
  });
const runningAt = (jobs, time) => jobs.filter(({ start, end }) => start <= time && time < end);
const inUse = (jobs, time) => sum(runningAt(jobs, time), ({ processors }) => processors);

const VARIANTS = [
  ...ON_POOLS.map((policy) => ({ policy })),
  ...Object.keys(ORDERS).map((order) => ({ order, ageing: 100 })),
  { policy: "hybrid", threshold: 0, ageing: 100 },
  { policy: "conservative", estimate: "last-two" },
  { policy: "planning", error: 1, ageing: 50, depth: 3 },
];

describe.each(VARIANTS)("%j on any workload", (variant) => {
  test("each job runs once, after its submission, on processors of its own, and the machine never idles beside a queue", () =>
    holds(
      async (workload, overrun) => {
        const jobs = await replayed(workload, { ...variant, overrun });
        for (const { submit, start, end, runtime, requestedTime, processors, lanes } of jobs) {
          expect(start).toBeGreaterThanOrEqual(submit);
          expect(end - start).toBeCloseTo(
            overrun === "cut" ? Math.min(runtime, requestedTime) : runtime,
          );
          expect(lanes).toHaveLength(processors);
          const busy = runningAt(jobs, start).flatMap((each) => each.lanes);
          expect(new Set(busy.filter((lane) => lane < workload.size)).size).toBe(busy.length);
          // Conservative may hold a job for a reservation that a later compression would have moved.
          if (variant.policy !== "conservative" && start > submit)
            expect(inUse(jobs, start - 1e-6)).toBeGreaterThan(0);
        }
      },
      fc.constantFrom("cut", "run-on"),
    ));
});

test.each([
  ...ON_POOLS.map((policy) => ({ policy })),
  ...PREDICTOR_IDS.map((estimate) => ({ policy: "svf", estimate })),
])("under %j, no start depends on the run time of a job that has not ended", (parameters) =>
  holds(
    async (workload, place) => {
      const chosen = place % workload.jobs.length;
      const longer = workload.jobs.with(chosen, {
        ...workload.jobs[chosen],
        runtime: workload.jobs[chosen].runtime + 500,
      });
      const [before, after] = await Promise.all(
        [workload.jobs, longer].map((jobs) =>
          replayed({ ...workload, jobs }, { ...parameters, overrun: "run-on" }),
        ),
      );
      const startsUntilThen = (jobs) =>
        jobs.map(({ start }) => (start < before[chosen].end ? start : null));
      expect(startsUntilThen(after)).toEqual(startsUntilThen(before));
    },
    fc.nat(),
    20,
  ),
);

test.each(["fcfs", "easy", "sjbf", "easy++"])(
  "under %s the head of the queue never waits while it fits",
  (policy) =>
    holds(async (workload) => {
      const jobs = await replayed(workload, { policy });
      for (const time of jobs.flatMap(({ submit, end }) => [submit, end])) {
        const head = jobs.find(({ submit, start }) => submit <= time && time < start);
        expect(head?.processors ?? Infinity).toBeGreaterThan(workload.size - inUse(jobs, time));
      }
    }),
);

test.each(["fcfs", "easy", "sjbf", "conservative"])(
  "under %s the first job to wait gets a reservation, and none is broken",
  (policy) =>
    holds(async (workload) => {
      const jobs = await replayed(workload, { policy });
      const first = jobs.find(({ submit, start }) => start > submit);
      if (first) expect(first.reservation).toBeGreaterThan(first.submit);
      expect(jobs.filter(({ start, reservation }) => start > reservation)).toEqual([]);
    }),
);

test("the hybrid with no reliable jobs and no ageing is EASY", () =>
  holds(
    async (workload) => {
      const [hybrid, easy] = await Promise.all(
        [{ policy: "hybrid", labels: "none", ageing: 0 }, {}].map((each) =>
          replayed(workload, each),
        ),
      );
      expect(hybrid.map(({ start }) => start)).toEqual(easy.map(({ start }) => start));
    },
    undefined,
    200,
  ));
