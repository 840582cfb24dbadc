import { mean, range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveParameters } from "../../contracts/parameters";
import { seededRandom } from "../../math/random";
import { computeHere } from "../../project/execution";
import { planRun } from "../../project/planning";
import { presentView } from "../../project/presenting";
import { asInput } from "../../project/recipes";
import { Workspace } from "../../project/workspace";
import { read, run, runInParts, SEEDED, workspaceOf } from "../../testing/traces";
import { cloudBurst } from "./declaration";
import { interruptedAfter, lengthOf, simulate, youngInterval } from "./simulation";

const HOUR = 3600;
const cloudOf = (given) => ({
  ...resolveParameters(cloudBurst.declaration, {}),
  fleet: 4,
  cores: 16,
  price: 0.8,
  ...given,
});
const jobOf = (width, runtime, submit = 0) => ({
  name: "Job 1",
  submit,
  runtime,
  width,
  usefulShare: 0.9,
  instances: Math.ceil(width / 16),
});

test("a job's life cycle and bill, to the second", () => {
  const { makespan, cost } = simulate(
    [jobOf(32, HOUR), jobOf(4, 600)],
    cloudOf({ spotShare: 0, launches: 1 }),
    seededRandom(1),
  );
  // Instances come at 900, 960 and 1020. The small job takes the first, so the wide one waits for the third.
  expect(makespan).toBe(1020 + 180 + HOUR);
  const seconds = 180 + 600 + 300 + (makespan - 960) + (makespan - 1020);
  expect(cost).toBeCloseTo((0.8 * seconds + 0.5 * (makespan + 300)) / HOUR, 9);
});

test("checkpoints come at Young's interval, and an interruption loses only what follows the last", () => {
  const attempt = { work: 1000, checkpoint: 10, interval: youngInterval(10, 1 / 4500) };
  expect([attempt.interval, lengthOf(attempt)]).toEqual([300, 1030]);
  expect(interruptedAfter(attempt, 700)).toEqual({ saved: 600, saving: 20, lost: 80 });
});

test("without checkpoints, restarts take as long as the formula says", () => {
  // A replacement can be lost while it boots, so a boot of b delays by (exp(Λb) − 1)/Λ on average.
  const boot = (HOUR * Math.log(1 + 0.2 * 0.1)) / 0.2;
  const cloud = cloudOf({
    fleet: 1,
    interruptions: 0.2,
    setUp: 0,
    boot,
    launches: 1e6,
    checkpoints: false,
  });
  const random = seededRandom(1);
  const hours = mean(
    range(30_000),
    () => simulate([jobOf(16, 5 * HOUR)], cloud, random).makespan / HOUR - 0.1,
  );
  expect(Math.abs(hours - 8.763)).toBeLessThan(0.1);
});

const anyJobs = fc.array(
  fc
    .tuple(fc.integer({ min: 1, max: 60 }), fc.integer({ min: 1, max: 20_000 }), fc.nat(30_000))
    .map((each) => jobOf(...each)),
  { minLength: 1, maxLength: 15 },
);
const anyCloud = fc
  .record({
    spotShare: fc.constantFrom(0, 0.5, 1),
    interruptions: fc.constantFrom(0, 0.1, 1),
    storm: fc.constantFrom(0, 0.6),
    checkpoint: fc.constantFrom(0, 60),
    boot: fc.constantFrom(0, 180),
    idleTimeout: fc.constantFrom(0, 300),
  })
  .map(cloudOf);

test("the parts of the cost sum to the bill, the fleet keeps its limit, and nothing survives tear-down", () => {
  fc.assert(
    fc.property(anyJobs, anyCloud, (jobs, cloud) => {
      const [spells, attempts] = [[], []];
      const { cost, useful, lost, overhead, idle, makespan, ends } = simulate(
        jobs,
        cloud,
        seededRandom(1),
        {
          onInterval: (_, from, to, cores) => spells.push({ from, to, cores }),
          onAttempt: (job, lanes, from, to) =>
            attempts.push(
              ...lanes.map((lane) => ({ lane, from, to, cores: job.width / lanes.length })),
            ),
        },
      );
      const coresAt = (all, time) =>
        sum(all, ({ from, to, cores }) => (from <= time && time < to ? cores : 0));
      expect(useful + lost + overhead + idle).toBeCloseTo(cost, 6);
      expect(Math.max(...spells.map(({ to }) => to))).toBe(makespan);
      expect(Math.max(...spells.map(({ from }) => coresAt(spells, from)))).toBeLessThan(64.001);
      expect(
        Math.max(
          ...attempts.map(({ lane, from }) =>
            coresAt(
              attempts.filter((each) => each.lane === lane),
              from,
            ),
          ),
        ),
      ).toBeLessThan(16.001);
      expect(
        jobs.every(({ submit, runtime }, i) => ends[i] > Math.max(submit, 900) + runtime - 1e-6),
      ).toBe(true);
    }),
    SEEDED,
  );
});

test("with no interruptions, spot and on-demand schedules are identical", () => {
  fc.assert(
    fc.property(anyJobs, (jobs) => {
      const [spot, onDemand] = [1, 0].map((spotShare) =>
        simulate(jobs, cloudOf({ spotShare, interruptions: 0, headPrice: 0 }), seededRandom(1)),
      );
      expect([spot.ends, spot.cost]).toEqual([onDemand.ends, expect.closeTo(0.3 * onDemand.cost)]);
    }),
    SEEDED,
  );
});

test("each job gets a verdict, and what can never finish is named", async () => {
  const workspace = await workspaceOf([
    { runtime: 36_000, processors: 4, wait: 0 },
    { runtime: 36_000, processors: 320, wait: 86_400 },
    { runtime: 36_000, processors: 320, wait: 0 },
  ]);
  const attempt = (given) => run(workspace, "cloud-burst", { repeats: 1, ...given });
  const { rows } = (await attempt()).result.tables.find(({ id }) => id === "suitability");
  expect(rows.map(({ verdict }) => verdict)).toEqual([
    "Suits spot",
    "Suits on demand",
    "Better at home",
  ]);
  await expect(attempt({ fleet: 10 })).rejects.toThrow(
    "Job 2 needs 20 instances of 16 cores, and the fleet has at most 10",
  );
  await expect(attempt({ interruptions: 100, boot: 0 })).rejects.toThrow(
    /may never end|lost faster/,
  );
});

test("a sweep starts from the fleet that suits the table of instances in use", async () => {
  const workspace = await workspaceOf([{ runtime: HOUR, processors: 256, wait: 0 }]);
  const table = asInput(new Workspace(await read("name,cores\nHuge,256\n")), "instances");
  const given = { repeats: 1, sweep: "fleet", instance: "Huge" };
  await runInParts(workspace, planRun(workspace, "cloud-burst", given, [table]), (plan) =>
    computeHere(plan),
  );
  const { tables, figures } = await presentView(workspace, "cloud-burst", {}, [], { sizes: {} });
  // One instance for the widest job, and one more for the work.
  const fleets = [2, 3, 4, 6];
  const { rows } = tables.find(({ id }) => id === "sweep");
  expect([...new Set(rows.map(({ value }) => value))]).toEqual(fleets);
  const [line] = figures
    .find(({ id }) => id === "sweep-cost")
    .layers.filter(({ kind }) => kind === "line");
  expect(line.marks.map(({ x }) => x)).toEqual(fleets);
});
