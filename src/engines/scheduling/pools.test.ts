import { range, sum } from "d3-array";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { computeHere } from "../../project/execution";
import { FigureBuilder } from "../../project/export/figure-builder";
import { figureTexts } from "../../project/export/figure-texts";
import { planRun } from "../../project/planning";
import { presentView, runsInView } from "../../project/presenting";
import { restore } from "../../project/recipes";
import { digestOf, packParts } from "../../project/stored-parts";
import { Workspace } from "../../project/workspace";
import { pinned } from "../../testing/pins";
import { job, ON_POOLS, simulate } from "../../testing/replays";
import { cells, openTrace, run, SEEDED, workspaceOf } from "../../testing/traces";
import { poolsOf } from "./pools";

/** Partition 1 has 2 processors and a queue, while the 8 of partition 2 are idle until later. */
const BUSY_AND_IDLE = [
  ...[0, 100, 200].map((wait) => job(2, 100, { wait, partition: 1 })),
  ...[0, 0].map(() => job(4, 50, { submit: 1000, partition: 2 })),
];

const unsized = (jobs, parameters = {}) => simulate(jobs, parameters, "");
const sizesIn = ({ model }) =>
  model.simulated.pools.map(({ name, processors }) => [name, processors]);
const withId = (all, wanted) => all.find(({ id }) => id === wanted);
const sentences = ({ rows }) => rows.map(({ finding }) => finding).join(" ");

/** Rows of cluster, partition, processors, start in minutes, and what else was asked for. All come at once and run a minute. */
async function sacct(rows) {
  const at = (minute) => `2024-01-01T00:${String(minute).padStart(2, "0")}:00`;
  const lines = rows.map(
    ([cluster, partition, cpus, start, more = ""], i) =>
      `${i + 1}|${cluster}|${partition}|${at(0)}|${at(start)}|${at(start + 1)}|${cpus}|cpu=${cpus}${more}|cpu=${cpus}${more}|COMPLETED`,
  );
  const head = "JobID|Cluster|Partition|Submit|Start|End|NCPUS|ReqTRES|AllocTRES|State";
  return new Workspace(await openTrace({ "sacct.txt": [head, ...lines].join("\n") }));
}
const replayOf = async (rows) => (await run(await sacct(rows), "simulate")).result;

describe("the machine", () => {
  test("has a pool for each partition, as large as its peak use", async () => {
    const result = await unsized(BUSY_AND_IDLE);
    expect(result.waits).toEqual([0, 100, 200, 0, 0]);
    expect(result.values).toMatchObject({ processors: 10, meanWait: 60, recordedMeanWait: 60 });
    expect(result.notes[0]).toContain("a pool for each partition: 2 (8) and 1 (2)");
    expect(withId(result.tables, "pools").rows[1]).toEqual({
      pool: "1",
      processors: 2,
      jobs: 3,
      "recorded wait": 100,
      "easy wait": 100,
    });
  });

  test.each([
    [{ machine: "pool" }, "", 8, 0],
    [{ processors: 6 }, "", 6, 10],
    [{}, "; MaxProcs: 12\n", 12, 0],
    [{ machine: "partitions" }, "; MaxProcs: 12\n", 10, 60],
    [{ machine: "partitions", processors: 20 }, "", 20, 20],
    [{ machine: "partitions", processors: 6 }, "", 6, 70],
  ])("with %j and the header %j has %i processors", async (given, header, processors, meanWait) => {
    expect((await simulate(BUSY_AND_IDLE, given, header)).values).toMatchObject({
      processors,
      meanWait,
    });
  });

  test("is refused if its pools cannot hold their widest jobs", () =>
    expect(unsized(BUSY_AND_IDLE, { machine: "partitions", processors: 5 })).rejects.toThrow(
      "the widest jobs of the 2 partitions need 6",
    ));

  test("shares any total exactly, and no pool shrinks as the total grows", async () => {
    const { jobs } = await workspaceOf(
      [7, 7, 3, 1].flatMap((count, partition) =>
        Array(count).fill(job(1 + partition, 9, { partition })),
      ),
    );
    let before = [0, 0, 0, 0];
    for (const processors of range(10, 120)) {
      const sizes = poolsOf(jobs, { machine: "partitions", processors }).pools.map(
        (each) => each.processors,
      );
      expect(sum(sizes)).toBe(processors);
      expect(sizes.filter((size, i) => size < before[i])).toEqual([]);
      if (processors === 68) expect(sizes).toEqual([28, 18, 14, 8]);
      before = sizes;
    }
  });

  test("keeps apart the partitions of two clusters, and clusters that have none", async () => {
    const rows = [
      ["a", "cpu", 4, 0],
      ["a", "cpu", 4, 1],
      ["b", "cpu", 8, 5],
      ["c", "", 2, 9],
    ];
    expect(sizesIn(await replayOf(rows))).toEqual([
      ["b/cpu", 8],
      ["a/cpu", 4],
      ["c", 2],
    ]);
  });

  test("gives jobs with no partition a pool, and a job that lists several the first", async () => {
    const result = await replayOf([
      ["a", "x", 4, 0],
      ["a", "x,y", 4, 1],
      ["a", "y", 3, 0],
      ["a", "", 1, 0],
    ]);
    expect(sizesIn(result)).toEqual([
      ["x", 4],
      ["y", 3],
      ["no partition", 1],
    ]);
    expect(result.values.maxWait).toBe(60);
  });

  test("does not grow for a job that never ran", async () => {
    const never = [1, 3].map((partition) => job(500, -1, { wait: -1, partition }));
    for (const [machine, processors] of [
      ["auto", 10],
      ["pool", 8],
    ])
      expect((await unsized([...never, ...BUSY_AND_IDLE], { machine })).values.processors).toBe(
        processors,
      );
  });

  test("of a log with no waits has pools of its widest jobs, and says that it is a guess", async () => {
    const result = await unsized(BUSY_AND_IDLE.map((each) => ({ ...each, wait: -1 })));
    expect(sizesIn(result)).toEqual([
      ["2", 4],
      ["1", 2],
    ]);
    expect(result.notes.join()).toContain("its peak use is unknown");
  });
});

test.each(["simulate", "sweep", "sizing", "repeats", "batch"])(
  "%s says on its page and in its notes which machine it replayed, and what it ignored",
  async (id) => {
    const said = async (more) => {
      const workspace = await sacct([
        ["a", "x", 4, 0, more],
        ["a", "y", 2, 0],
      ]);
      const { notes } = (await run(workspace, id)).result;
      const { tables } = await presentView(workspace, id, {}, [], { sizes: {} });
      return [notes.join(" "), sentences(withId(tables, "machine") ?? tables[0])];
    };
    for (const text of await said(",mem=4G,gres/gpu=1"))
      expect(text).toMatch(/x \(4\) and y \(2\).*ignores GPUs \(requested by 1 job\) and memory/);
    for (const text of await said("")) expect(text).not.toContain("ignores");
  },
);

test("the methods text says which machine was replayed", async () => {
  const { workspace } = await unsized(BUSY_AND_IDLE);
  const pin = pinned(workspace, "simulate", "gantt-easy");
  const proof = await new FigureBuilder(() => workspace).layOut(pin, computeHere);
  expect(figureTexts(proof, "figure").methods).toContain(
    "on 10 processors in 2 pools by partition",
  );
});

describe("pools", () => {
  const seconds = fc.integer({ min: 1, max: 60 });
  const anyJobs = fc
    .array(
      fc.record({
        submit: fc.nat(100),
        processors: fc.integer({ min: 1, max: 6 }),
        runtime: seconds,
        requestedTime: seconds,
        partition: fc.nat(2),
        user: fc.nat(1),
      }),
      { minLength: 1, maxLength: 30, size: "max" },
    )
    .map((jobs) => jobs.sort((a, b) => a.submit - b.submit));

  test.each([
    ...["fcfs", "easy", "sjbf", "conservative", "svf"].map((policy) => ({ policy })),
    { policy: "planning", estimate: "exact" },
    { policy: "conservative", overrun: "run-on" },
    { order: 'wait * (user == "1") - requestedTime' },
  ])("under %j schedule as each partition would alone", (parameters) =>
    fc.assert(
      fc.asyncProperty(anyJobs, async (jobs) => {
        const together = await unsized(jobs, parameters);
        const passed = cells(together.workspace.jobs, "passedOthers");
        for (const partition of new Set(jobs.map((each) => each.partition))) {
          const isOwn = (_, i) => jobs[i].partition === partition;
          const alone = await unsized(jobs.filter(isOwn), parameters);
          expect(together.waits.filter(isOwn)).toEqual(alone.waits);
          expect(passed.filter(isOwn)).toEqual(cells(alone.workspace.jobs, "passedOthers"));
        }
      }),
      { ...SEEDED, numRuns: 20 },
    ),
  );

  test.each(ON_POOLS)(
    "under %s, no start depends on the run time of a job that has not ended in any",
    (policy) =>
      fc.assert(
        fc.asyncProperty(anyJobs, fc.nat(), async (jobs, place) => {
          const chosen = place % jobs.length;
          const longer = jobs.with(chosen, { ...jobs[chosen], runtime: jobs[chosen].runtime + 99 });
          const [before, after] = await Promise.all(
            [jobs, longer].map(
              async (each) => (await unsized(each, { policy, overrun: "run-on" })).model.simulated,
            ),
          );
          const untilThen = ({ start }) =>
            start.map((time) => (time < before.end[chosen] ? time : -1));
          expect(untilThen(after)).toEqual(untilThen(before));
        }),
        { ...SEEDED, numRuns: 15 },
      ),
  );

  test.each([
    [{ order: "shortest", estimate: "last-two" }, 1],
    [{ order: "fair-share" }, 2],
  ])(
    "under %j, one learns from the jobs that have ended in another, and no sooner",
    async (parameters, favoured) => {
      const firstOf = async (learnt) => {
        const users = favoured === 1 ? [2, 1] : [1, 2];
        const jobs = [
          job(1, 100, { partition: 1, user: 3 }),
          ...[0, 0].map(() =>
            job(1, 5, { submit: learnt, requestedTime: 900, partition: 2, user: 1 }),
          ),
          ...users.map((user) =>
            job(1, 50, { submit: 60, wait: 50 * users.indexOf(user) + 40, partition: 1, user }),
          ),
        ].sort((a, b) => a.submit - b.submit);
        const { start } = (await unsized(jobs, parameters)).model.simulated;
        return jobs[start.indexOf(100)].user;
      };
      expect([await firstOf(10), await firstOf(500)]).toEqual([favoured, 3 - favoured]);
    },
  );

  test("that hold no selected job do not dilute the utilisation", async () => {
    const { workspace } = await unsized(BUSY_AND_IDLE);
    const selection = [{ source: "filter", expression: 'partition == "1"' }];
    const { figures } = await presentView(workspace, "simulate", {}, selection, { sizes: {} });
    for (const { marks } of withId(figures, "utilisation").layers)
      expect(marks[0].y).toBeCloseTo(1);
  });

  test("lie one above another in a Gantt chart, and a wait is explained within one", async () => {
    const { workspace } = await unsized([
      job(8, 300, { partition: 2 }),
      job(2, 100, { partition: 1 }),
      job(2, 100, { submit: 10, wait: 90, partition: 1 }),
      job(1, 10, { submit: 20, partition: 3 }),
    ]);
    const selection = [{ source: "filter", expression: "id == 3" }];
    const { figures, tables } = await presentView(workspace, "simulate", {}, selection, {
      sizes: {},
    });
    for (const name of ["recorded", "easy"]) {
      const { layers } = withId(figures, `gantt-${name}`);
      expect(layers.find((each) => each.name === "This job").marks).toMatchObject([
        { bottom: 8, top: 10 },
      ]);
    }
    expect(sentences(withId(tables, "why"))).toMatch(
      /easy: .*2 processors of the 2 in 1, and 1 running job left 0 free.*0 later jobs overtook it/,
    );
  });
});

describe("experiments on partitions", () => {
  const resultOf = async (id, parameters) =>
    (await run(await workspaceOf(BUSY_AND_IDLE), id, parameters)).result;
  const waitsIn = ({ tables }) =>
    withId(tables, "runs").rows.map(({ value, meanWait }) => [value, meanWait]);

  test("a sweep keeps the pools, unless sizes are typed", async () => {
    const sweep = async (more) => waitsIn(await resultOf("sweep", { policies: "easy", ...more }));
    expect(await sweep({ values: "1" })).toEqual([[1, 60]]);
    const grown = await sweep({ parameter: "processors" });
    expect([grown[0], grown.at(-1)]).toEqual([
      [10, 60],
      [20, 20],
    ]);
    expect(await sweep({ parameter: "processors", values: "10" })).toEqual([[10, 0]]);
  });

  test("each pool is sized for its own jobs", async () => {
    const { values, tables } = await resultOf("sizing", {
      metric: "maxWait",
      target: 60,
      policies: "easy",
    });
    expect(values).toEqual({ processors: 10, nodes: NaN, today: 10 });
    expect(withId(tables, "pools").rows.map(Object.values)).toEqual([
      ["2", 8, 4],
      ["1", 2, 6],
    ]);
    expect(sentences(tables[0])).toContain("with 4 more in 1");
  });

  test("variants, which have no waits, get the log's pools", async () => {
    const { model } = await resultOf("repeats", { repeats: 2, shift: 1, policies: "easy" });
    expect(model[1]).toMatchObject({ processors: 10, meanWait: expect.closeTo(60, -0.5) });
  });

  test("a batch and its bound keep each job in its pool", async () => {
    expect((await resultOf("batch")).values).toMatchObject({
      meanCompletion: 140,
      lowerBound: 140,
    });
  });

  test("stored runs that name no machine open as the one pool that they were", async () => {
    const workspace = await workspaceOf(BUSY_AND_IDLE);
    const pooled = await run(workspace, "sweep", {
      policies: "easy",
      values: "1",
      machine: "pool",
    });
    const { machine, ...parameters } = pooled.parameters;
    const stored = {
      digest: await digestOf({ ...pooled, parameters }),
      parts: packParts(pooled.result.model),
    };
    const reopened = await workspaceOf(BUSY_AND_IDLE);
    const compute = vi.fn();
    await restore(
      reopened,
      { rules: [], runs: [{ ...workspace.state.runs[0], parameters, ...stored }] },
      compute,
    );
    const [{ result }] = await runsInView(reopened, "sweep", {}, []);
    expect(compute).not.toHaveBeenCalled();
    expect(result).toMatchObject(pooled.result);
    expect(await digestOf(planRun(reopened, "sweep", parameters))).not.toBe(stored.digest);
  });
});
