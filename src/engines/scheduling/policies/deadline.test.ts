import { groups, max, mean, min, range } from "d3-array";
import { randomNormal } from "d3-random";
import fc from "fast-check";
import { expect, test } from "vitest";
import { simulate } from "../../../analyses/simulate/declaration";
import { POLICIES } from "../../../analyses/simulate/policies";
import { resolveParameters } from "../../../contracts/parameters";
import { seededRandom } from "../../../math/random";
import { job, permutations } from "../../../testing/replays";
import { SEEDED, workspaceOf } from "../../../testing/traces";
import { policyContexts } from "../policy-context";
import { replay } from "../simulator";

/** On one processor, with deadlines that are given and not drawn. */
async function withDeadlines(rows, given) {
  const { jobs } = await workspaceOf(rows);
  const parameters = resolveParameters(simulate, { estimate: "exact", ...given });
  const column = (name) => Float64Array.from(rows, (row) => row[name] ?? 0);
  const [submit, runtime, deadline] = ["submit", "runtime", "deadline"].map(column);
  const input = {
    pools: [{ processors: 1 }],
    poolOf: new Int32Array(rows.length),
    submit,
    runtime,
    width: column("processors"),
    limit: column("requestedTime"),
    correction: "steps",
  };
  const told = { known: jobs, deadline, request: input.limit };
  const context = policyContexts(input, told, parameters)(Uint32Array.from(rows.keys()));
  const { start } = replay(input, (machine) =>
    POLICIES[parameters.policy].schedule(machine, context, parameters),
  );
  return rows.map((row, i) => ({
    ...row,
    start: start[i],
    promised: context.records.promised?.[i],
    lateness: start[i] + row.runtime - row.deadline,
  }));
}

/** A first job holds the processor until all the others, of (run time, deadline), have come. */
async function allPresent(pairs, parameters, more = []) {
  const rows = pairs.map(([runtime, deadline], i) =>
    job(1, runtime, { deadline: 1 + deadline, ...more[i] }),
  );
  return (await withDeadlines([job(1, 1, { deadline: 1 }), ...rows], parameters)).slice(1);
}
const latenesses = (jobs) => jobs.map(({ lateness }) => lateness);

test("earliest deadline first has the least maximum lateness of all orders", () => {
  const pairs = fc.array(fc.tuple(fc.integer({ min: 1, max: 20 }), fc.nat(60)), {
    minLength: 6,
    maxLength: 6,
  });
  const worstOf = (order, time = 0) =>
    max(order, ([runtime, deadline]) => {
      time += runtime;
      return time - deadline;
    });
  return fc.assert(
    fc.asyncProperty(pairs, async (all) => {
      expect(max(latenesses(await allPresent(all, { policy: "edf" })))).toBe(
        min(permutations(all), (order) => worstOf(order)),
      );
    }),
    { ...SEEDED, numRuns: 30 },
  );
});

test("the order of latest starts makes a job late, and the guard repairs that", async () => {
  const pairs = [
    [10, 12],
    [1, 4],
  ];
  expect(latenesses(await allPresent(pairs, { policy: "deadline", guard: "off" }))).toEqual([
    -2, 7,
  ]);
  expect(latenesses(await allPresent(pairs, { policy: "deadline" }))).toEqual([-1, -3]);
});

test("a job with no chance goes to the back", async () => {
  const pairs = [
    [10, 5],
    [3, 20],
  ];
  expect((await allPresent(pairs, { policy: "deadline" })).map(({ start }) => start)).toEqual([
    4, 1,
  ]);
  expect(
    (await allPresent(pairs, { policy: "deadline", giveUp: 0 })).map(({ start }) => start),
  ).toEqual([1, 11]);
});

test.each([0, 1])("a higher confidence acts as priority, for user %i", async (user) => {
  const parameters = {
    policy: "deadline",
    error: 1,
    confidence: 0.01,
    confidenceOf: `confidence + 0.98 * (user == "${user}")`,
  };
  const jobs = await allPresent(
    [
      [100, 1e6],
      [100, 1e6],
    ],
    parameters,
    range(2).map((user) => ({ user, requestedTime: 1e5 })),
  );
  expect(jobs[user].start).toBe(1);
});

test("promises hold when deadlines are drawn independently of the run times", async () => {
  const draw = randomNormal.source(seededRandom(1))(5, 1);
  const rows = range(20_000).map((i) => {
    const submit = 1e5 * i;
    return job(1, Math.ceil(Math.exp(draw())), {
      submit,
      requestedTime: 1e5,
      user: 1,
      deadline: submit + Math.exp(draw()),
    });
  });
  const jobs = await withDeadlines(rows, { policy: "deadline", estimate: "auto" });
  const bins = groups(jobs, ({ promised }) => Math.min(4, Math.floor(5 * promised)));
  expect(bins).toHaveLength(5);
  for (const [, alike] of bins)
    expect(
      Math.abs(mean(alike, ({ promised, lateness }) => promised - (lateness <= 0))),
    ).toBeLessThan(0.04);
});
