import { sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jainIndex } from "../../math/statistics";
import { Workspace } from "../../project/workspace";
import { choices } from "../../testing/enumeration";
import { read, run, SEEDED } from "../../testing/traces";
import { stepsOf } from "./model";
import { baselines, stageWise, tetrisScores } from "./policies";
import { alignment, Server } from "./server";
import { simulate } from "./simulation";
import { ClassHistory, segment } from "./stages";

/** Each task is a class of its own unless it says, and asks for its peak. */
const tasksOf = (drafts) =>
  drafts.map(({ cpu, memory = cpu.map(() => 0), runtime = cpu.length, ...rest }, order) => ({
    ...{ order, runtime, submit: 0, user: 0, queue: 0, kind: order, parent: -1 },
    request: [Math.max(...cpu), Math.max(...memory)],
    profile: [cpu, memory],
    usage: stepsOf([cpu, memory], runtime),
    ...rest,
  }));

const exact = (stages, overAllocation) => {
  const plans = new Map();
  return {
    ...stageWise({}, { stages, margin: 0, overAllocation }),
    plan: (_, task) => plans.get(task) ?? plans.set(task, segment(task.usage, stages)).get(task),
  };
};
const baseline = (id) => baselines(0).find((each) => each.id === id);
const endsOf = (drafts, scheduler, servers = 1) => [
  ...simulate(tasksOf(drafts), servers, scheduler).ledger.ends,
];

test("more stages waste less", () => {
  const steps = stepsOf([[1, 1, 4, 4, 2, 2]], 6);
  expect([1, 2, 3, 4].map((most) => segment(steps, most).waste)).toEqual([10, 4, 0, 0]);
  expect(segment(steps, 2)).toMatchObject({ ends: [2, 6], levels: [[1], [4]] });
});

test("no other cuts waste less than the stages", () => {
  const profile = fc.array(fc.nat(5), { minLength: 6, maxLength: 6 });
  fc.assert(
    fc.property(profile, profile, fc.integer({ min: 1, max: 4 }), (cpu, memory, most) => {
      const wasteOf = (cuts) => {
        const edges = [0, ...cuts.flatMap((cut, i) => (cut ? [i + 1] : [])), 6];
        const parts = edges
          .slice(1)
          .flatMap((end, i) => [cpu, memory].map((use) => use.slice(edges[i], end)));
        return sum(parts, (part) => Math.max(...part) * part.length - sum(part));
      };
      const least = Math.min(
        ...choices(5, 2)
          .filter((cuts) => sum(cuts) < most)
          .map(wasteOf),
      );
      const { waste, ends, levels } = segment(stepsOf([cpu, memory], 6), most);
      const reserved = sum(ends, (end, i) => (end - (ends[i - 1] ?? 0)) * sum(levels[i]));
      expect([waste, reserved - sum(cpu) - sum(memory)]).toEqual([least, least]);
    }),
    SEEDED,
  );
});

test("a class gets its request until three tasks have ended, and then a cautious estimate", () => {
  const tasks = tasksOf(
    [0.1, 0.2, 0.3].map((use, i) => ({ cpu: [use, 0.95], runtime: 10 * (i + 1), request: [1, 1] })),
  );
  const history = new ClassHistory(tasks[0]);
  for (const task of tasks) {
    expect(history.plan(2, 0.1)).toEqual({ ends: [Infinity], levels: [[1, 1]] });
    history.learn(task);
  }
  expect(history.plan(2, 0.1)).toEqual({
    ends: [10, 20],
    levels: [
      [expect.closeTo(0.28 * 1.1), 0],
      [1, 0],
    ],
  });
});

test.each([
  [1, 1, [4, 8]],
  [2, 1, [4, 6]],
  [2, 1.5, [5, 5]],
])("with %d stages and over-allocation %d, two tasks end at %j", (stages, overAllocation, ends) => {
  const task = { cpu: [0.75, 0.75, 0.25, 0.25] };
  expect(endsOf([task, task], exact(stages, overAllocation))).toEqual(
    ends.map((end) => expect.closeTo(end)),
  );
});

test("when memory runs out the newest task is killed, and starts again with its peak", () => {
  const task = { cpu: [0.1, 0.1], memory: [0.2, 0.7], request: [0.1, 0.2] };
  const { ledger } = simulate(tasksOf([task, task]), 1, baseline("fifo"));
  expect([ledger.kills, ...ledger.ends]).toEqual([1, 2, 4]);
});

test("DRF starts three tasks of (1, 4) and two of (3, 1) on 9 CPUs and 18 GB", () => {
  const five = (user, cpu, memory) =>
    new Array(5).fill({ user, kind: user, cpu: [cpu / 9], memory: [memory / 18] });
  const ends = endsOf([...five(0, 1, 4), ...five(1, 3, 1)], baseline("drf"));
  expect(
    [ends.slice(0, 5), ends.slice(5)].map((own) => own.filter((end) => end === 1).length),
  ).toEqual([3, 2]);
});

test("only FIFO lets a task that does not fit hold up another queue, and Capacity its own", () => {
  const drafts = [
    { cpu: [0.6] },
    { cpu: [0.6] },
    { cpu: [0.2], user: 1 },
    { cpu: [0.2], user: 2, queue: 1 },
  ];
  expect(["fifo", "capacity", "fair"].map((id) => endsOf(drafts, baseline(id)))).toEqual([
    [1, 2, 2, 2],
    [1, 2, 2, 1],
    [1, 2, 1, 1],
  ]);
});

test("Fair serves whoever holds the least memory, and DRF the least of anything", () => {
  const drafts = [
    { user: 0, cpu: [0.5], memory: [0.1], runtime: 9 },
    { user: 1, cpu: [0.1], memory: [0.2], runtime: 9 },
    { user: 0, cpu: [0.4], submit: 1 },
    { user: 1, cpu: [0.4], submit: 1 },
  ];
  expect(["fair", "drf"].map((id) => endsOf(drafts, baseline(id)).slice(2))).toEqual([
    [2, 3],
    [3, 2],
  ]);
});

test("Tetris weighs alignment against shortness", () => {
  const candidates = [
    [[0.5, 0.1], 100],
    [[0.1, 0.5], 10],
  ].map(([need, seconds]) => ({
    alignment: alignment(need, [0.2, 0.5]),
    work: seconds * sum(need),
  }));
  expect(candidates.map((each) => each.alignment)).toEqual(
    [0.45, 0.33].map((each) => expect.closeTo(each)),
  );
  expect(tetrisScores(candidates)).toEqual([0.521, 1.039].map((each) => expect.closeTo(each, 3)));
});

test("Jain's index lies between 1/n and 1", () => {
  expect(
    [
      [1, 2, 3],
      [0, 0, 5],
      [2, 2],
      [0, 0],
    ].map(jainIndex),
  ).toEqual([6 / 7, 1 / 3, 1, NaN]);
});

const use = fc.array(
  fc.nat(10).map((tenths) => tenths / 10),
  { minLength: 4, maxLength: 4 },
);
const anyDrafts = fc
  .array(
    fc.record({
      cpu: use,
      memory: use,
      runtime: fc.integer({ min: 1, max: 40 }),
      submit: fc.nat(60),
      user: fc.nat(2),
    }),
    { minLength: 1, maxLength: 25 },
  )
  .map((drafts) => drafts.sort((a, b) => a.submit - b.submit));

/** Runs with a check on every stretch of time that a server lives through. */
function watched(tasks, scheduler, check) {
  const { advanceTo } = Server.prototype;
  const times = new Map();
  Server.prototype.advanceTo = function (now) {
    if (now > (times.get(this) ?? 0)) check(this);
    times.set(this, now);
    advanceTo.call(this, now);
  };
  try {
    return simulate(tasks, 2, scheduler).ledger;
  } finally {
    Server.prototype.advanceTo = advanceTo;
  }
}

test("with exact profiles and no over-allocation, no server is overfull and no task is slowed or killed", () => {
  fc.assert(
    fc.property(
      anyDrafts,
      fc.constantFrom(exact(1, 1), exact(3, 1), ...baselines(0.25)),
      (drafts, scheduler) => {
        let fullest = 0;
        const { metrics, ends } = watched(tasksOf(drafts), scheduler, ({ used, reserved }) => {
          fullest = Math.max(fullest, ...used, ...reserved);
        });
        expect(fullest).toBeLessThan(1 + 1e-6);
        expect([metrics.kills, metrics.contention]).toEqual([0, expect.closeTo(1, 6)]);
        expect(drafts.every(({ submit, runtime }, i) => ends[i] > submit + runtime - 1e-6)).toBe(
          true,
        );
      },
    ),
    SEEDED,
  );
});

test("however wrong the estimates, memory is never overfull and every task ends", () => {
  fc.assert(
    fc.property(anyDrafts, (drafts) => {
      const tasks = tasksOf(drafts.map((draft) => ({ ...draft, kind: 0, request: [1, 1] })));
      let fullest = 0;
      const scheduler = stageWise({}, { stages: 4, margin: 0, overAllocation: 2 });
      const { ends } = watched(tasks, scheduler, ({ used }) => {
        fullest = Math.max(fullest, used[1]);
      });
      expect(fullest).toBeLessThan(1 + 1e-6);
      expect(drafts.every(({ submit, runtime }, i) => ends[i] > submit + runtime - 1e-6)).toBe(
        true,
      );
    }),
    SEEDED,
  );
});

const logOf = async (profile) =>
  new Workspace(
    await read(
      `id,submit,runtime,processors,cpuProfile\n7,0,100,4,${profile}\n8,50,100,16,${profile}\n`,
    ),
  );

test("a log's own profiles are used, and called measured", async () => {
  const { tables } = (await run(await logOf("20 60"), "multi-resource")).result;
  expect(tables[1].rows.find(({ policy }) => policy === "FIFO").cpuWaste).toBeCloseTo(0.6);
  expect(tables.at(-1).rows.filter(({ input }) => input === "CPU use")).toMatchObject([
    { standing: "measured" },
  ]);
  await expect(run(await logOf("20 lots"), "multi-resource")).rejects.toThrow(
    'Job 7 has the cpuProfile "20 lots"',
  );
});

test("a task larger than every server is named", async () => {
  await expect(run(await logOf("50 50"), "multi-resource", { serverCpu: 8 })).rejects.toThrow(
    "Job 8 asks for 16 of CPU, and a server has 8. Raise `serverCpu` to 16",
  );
});
