import { range } from "d3-array";
import { expect, test } from "vitest";
import { membersOf } from "../../math/bins";
import { seededRandom } from "../../math/random";
import { binomialTail, discoveries } from "../../math/significance";
import { hostIndexOf } from "../../trace/hosts";
import { NODE_FAILURE, suspectNodes } from "./suspect-nodes";

const [NODES, USERS] = [100, 30];
const LISTS = [
  ...range(NODES).map((node) => `c${node}`),
  ...range(0, NODES, 10).map((node) => `c[${node}-${node + 9}]`),
];

/** User 0 fails 70% of their jobs and keeps to five nodes. `burst` jobs in a row share a node and a fate. */
function logOf(seed, { faulty = [], burst = 1, sessions = 12_000 } = {}) {
  const random = seededRandom(seed);
  const below = (most) => Math.floor(random() * most);
  return range(sessions).flatMap(() => {
    const user = below(USERS);
    const list = user === 0 ? below(5) : random() < 0.05 ? NODES + below(10) : below(NODES);
    const rate = user === 0 ? 0.7 : faulty.includes(list) ? 0.4 : 0.01 + 0.003 * user;
    return Array(user % 3 === 1 ? burst : 1).fill({ user, list, outcome: +(random() < rate) });
  });
}

function suspectsIn(log) {
  const column = (key) => Int16Array.from(log, (job) => job[key]);
  const index = hostIndexOf(LISTS);
  const owners = membersOf(column("user"), USERS);
  const { isSuspect } = suspectNodes({
    index,
    listOf: column("list"),
    outcomeOf: column("outcome"),
    owners,
  });
  return index.names.filter((_, node) => isSuspect[node]);
}

test.each([1, 20])("a healthy log has no suspect, with failures in bursts of %i", (burst) => {
  expect(range(10).flatMap((seed) => suspectsIn(logOf(seed, { burst })))).toEqual([]);
});

test.each([1, 20])(
  "planted faults are found, also where the failing user runs, with bursts of %i",
  (burst) => {
    for (const seed of range(5))
      expect(suspectsIn(logOf(seed, { faulty: [3, 41, 77], burst }))).toEqual(["c3", "c41", "c77"]);
  },
);

test("one user's failures accuse no node, unless they are node failures", () => {
  const added = (outcome) => [...logOf(1), ...Array(60).fill({ user: 7, list: 50, outcome })];
  expect(suspectsIn(added(1))).toEqual([]);
  expect(suspectsIn(added(NODE_FAILURE))).toEqual(["c50"]);
});

test("a few failed jobs on many nodes accuse none of them", () => {
  const wide = range(12).map((user) => ({ user: user + 1, list: NODES + 2, outcome: 1 }));
  expect(suspectsIn([...logOf(1), ...wide])).toEqual([]);
});

test("a node that only shares a faulty one's jobs is cleared, and a second faulty one is not", () => {
  // Both faulty nodes are in one list of ten, whose many jobs fail as often as theirs do.
  const wide = range(4000).map((i) => ({
    user: 1 + (i % 29),
    list: NODES + 4,
    outcome: +(i % 5 < 2),
  }));
  for (const seed of range(3))
    expect(suspectsIn([...logOf(seed, { faulty: [41, 47] }), ...wide])).toEqual(["c41", "c47"]);
});

test("tails and discoveries are those of the textbook", () => {
  expect(binomialTail(8, 10, 0.5)).toBeCloseTo(56 / 1024, 6);
  expect(discoveries([0.03, 0.001, 0.2, 0.035], 0.05)).toEqual([true, true, false, true]);
  expect(discoveries([0.03, 0.2], 0.05)).toEqual([false, false]);
});
