import { max, min, range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadSolver } from "../../math/linear-program";
import { seededRandom } from "../../math/random";
import { asInput } from "../../project/recipes";
import { Workspace } from "../../project/workspace";
import { anyBag, schedulesOf, WORKED_BAG } from "../../testing/enumeration";
import { read, run, SEEDED, workspaceOf } from "../../testing/traces";
import { relax } from "../allocation/relaxation";
import { byRule, rounded, scheduleOf } from "../allocation/schedule";
import { bestSchedule } from "./polish";

const solve = await loadSolver();
const matrixOf = async (rows) =>
  new Workspace(await read(`${rows.length} ${rows[0].length} 0\n${rows.flat().join("\n")}\n`));

test("the worked bag has a bound of 7.2, and rounds to its optimum of 8", () => {
  const { bound, amounts } = relax(WORKED_BAG, solve);
  expect([bound, ...amounts.flat()]).toEqual(
    [7.2, 3.6, 0.4, 0, 3].map((each) => expect.closeTo(each, 6)),
  );
  expect(scheduleOf(WORKED_BAG, amounts)).toMatchObject({
    makespan: 8,
    amounts: [
      [4, 0],
      [0, 3],
    ],
  });
});

test("the bound is at most the optimum, every schedule has every task, and rounding costs a constant at most", () => {
  fc.assert(
    fc.property(anyBag, (bag) => {
      const { bound, amounts, weights } = relax(bag, solve);
      const optimum = min(schedulesOf(bag), ({ makespan }) => makespan);
      const plain = scheduleOf(bag, amounts);
      const polished = bestSchedule(bag, amounts, {
        bound,
        weights,
        effort: 1e5,
        random: seededRandom(1),
      });
      const order = bag.tasks.flatMap((count, type) => new Array(count).fill(type));
      const slack = max(
        bag.machines,
        (count, j) => sum(bag.times, (row) => row[j]) / count + max(bag.times, (row) => row[j]),
      );
      expect(bound).toBeLessThan(optimum + 1e-6);
      expect(plain.makespan).toBeLessThan(bound + slack + 1e-6);
      expect(polished.makespan).toBeLessThanOrEqual(plain.makespan);
      for (const schedule of [
        plain,
        polished,
        ...["min-min", "max-min", "mct"].map((rule) => byRule(rule, bag, order)),
      ]) {
        expect(schedule.amounts.map((row) => sum(row))).toEqual(bag.tasks);
        expect(schedule.makespan).toBeGreaterThanOrEqual(optimum);
      }
    }),
    SEEDED,
  );
});

test("rounded rows sum exactly, even if the solver's are a little off", () => {
  const bag = {
    tasks: [1e7, 1e7],
    times: [
      [1, 1, Infinity],
      [1, 1, 1],
    ],
  };
  expect(
    rounded(bag, [
      [5e6 - 2.4, 5e6 - 0.7, 0],
      [5e6 + 1.2, 5e6 + 0.3, 0],
    ]),
  ).toEqual([
    [5e6 - 1, 5e6 + 1, 0],
    [5e6, 5e6, 0],
  ]);
});

test.each(["consistent", "inconsistent"])(
  "on a new %s matrix of Braun's kind, it ends within 2% of the bound",
  async (kind) => {
    const random = seededRandom(kind.length);
    const rows = range(512).map(() => {
      const base = 1 + 2999 * random();
      const row = range(16).map(() => Math.round(base * (1 + 999 * random())));
      return kind === "consistent" ? row.sort((a, b) => a - b) : row;
    });
    const { values, tables } = (await run(await matrixOf(rows), "makespan")).result;
    const assignment = tables.find(({ id }) => id === "assignment").rows;
    const loads = range(16).map((machine) =>
      sum(assignment, (each) => (each.machine === machine ? rows[each.task][machine] : 0)),
    );
    expect(assignment.map(({ task }) => task)).toEqual(range(512));
    expect(max(loads)).toBe(values.makespan);
    expect(values.makespan / values.lowerBound).toBeLessThan(1.02);
  },
);

test("a forbidden pair is never used, and a task with no machine is named", async () => {
  const { values } = (
    await run(
      await matrixOf([
        [5, -1],
        [6, -1],
        [1, 9],
      ]),
      "makespan",
    )
  ).result;
  expect([values.lowerBound, values.makespan]).toEqual([expect.closeTo(11), 11]);
  await expect(
    run(
      await matrixOf([
        [5, 1],
        [-1, -1],
      ]),
      "makespan",
    ),
  ).rejects.toThrow("Task 1 has no time on any machine");
});

test("machine types come from a file before the parameter", async () => {
  const workspace = await workspaceOf(new Array(8).fill({ runtime: 30, processors: 2 }));
  const given = { affinity: 0, machines: '[{"count": 2, "speed": 1}]' };
  const file = asInput(
    new Workspace(await read("Node type;Count;Speed\nbig;4;1,5\nnone;0;9\n")),
    "machines",
  );
  const makespanWith = async (inputs) =>
    (await run(workspace, "makespan", given, inputs)).result.values.makespan;
  expect([await makespanWith([]), await makespanWith([file])]).toEqual([240, 80]);
});

test("a long task bounds the gap, and a job that its type's mean hides is owned up to", async () => {
  const workspace = await workspaceOf(
    [10, 10, 10, 970].map((runtime) => ({ runtime, processors: 1 })),
  );
  const given = { affinity: 0, types: 1, machines: '[{"count": 10, "speed": 1}]' };
  const { values, tables } = (await run(workspace, "makespan", given)).result;
  expect(values).toMatchObject({
    makespan: 250,
    lowerBound: expect.closeTo(100),
    longestTask: 250,
    gap: 0,
  });
  expect(tables[0].rows[0].finding).toContain("which is the optimum");
  expect(tables[0].rows[1].finding).toContain("job alone would take 16.2 min");
});
