import { expect, test } from "vitest";
import { ignoredParameters, resolveParameters } from "../../contracts/parameters";
import { sampleTrace } from "../../project/sample";
import { Workspace } from "../../project/workspace";
import { run } from "../../testing/traces";
import { simulate } from "./declaration";
import { POLICIES } from "./policies";

const QUEUE = { order: "shortest", orderEstimate: "exact", ageing: 60, patience: 1, refresh: 60 };
const EASY = { ...QUEUE, backfill: "shortest" };
const DEADLINE = { ageing: 60, confidence: 0.8, confidenceOf: "0.7", giveUp: 0.1, guard: "off" };
const HYBRID = { ageing: 60, labels: "none", threshold: 0.5, depth: 5, swaps: 5 };
const ALL = { ...EASY, ...DEADLINE, ...HYBRID };
const OWN = { fcfs: QUEUE, conservative: {}, deadline: DEADLINE, hybrid: HYBRID, planning: HYBRID };

test.each([...Object.keys(OWN), "easy", "sjbf", "easy++", "tuned", "svf", "edf"])(
  "%s has its own parameters, and no other policy's",
  (policy) => {
    const own = OWN[policy] ?? EASY;
    expect(resolveParameters(simulate, { policy, ...own })).toMatchObject(own);
    const usual = resolveParameters(simulate, { policy });
    for (const name of Object.keys(ALL).filter((name) => !(name in own))) {
      expect(usual).not.toHaveProperty(name);
      const given = { policy, [name]: ALL[name] };
      const words = `The policy ${policy} does not use ${name}`;
      // A queue's order would be missed in silence, so it is refused. The rest are only ignored.
      if (name in EASY) expect(() => resolveParameters(simulate, given)).toThrow(words);
      else {
        expect(resolveParameters(simulate, given)).toStrictEqual(usual);
        expect(ignoredParameters(simulate, given)).toEqual([`${words}, so it is ignored.`]);
      }
    }
  },
);

test("a name means one parameter, whichever policy has it", () => {
  const all = [
    simulate.parameters.shape,
    ...Object.values(POLICIES).map((each) => each.parameters),
  ];
  const first = new Map(all.flatMap(Object.entries).toReversed());
  const clashes = all
    .flatMap(Object.entries)
    .filter(([name, schema]) => first.get(name) !== schema);
  expect(clashes.map(([name]) => name)).toEqual([]);
});

test.each([
  ["sweep", { values: "1, 1.5" }],
  ["sizing", {}],
  ["repeats", { repeats: 2 }],
])("%s gives the same for a list of policies as for its text", async (id, given) => {
  const resultOf = async (policies) =>
    (await run(new Workspace(sampleTrace(200)), id, { ...given, policies })).result;
  const list = [
    "fcfs",
    { policy: "easy", name: "mine", order: "estimate * width" },
    { policy: "hybrid", depth: 5, swaps: 10 },
  ];
  const typed = await resultOf(
    "fcfs; easy, name=mine, order=estimate * width; hybrid, depth=5, swaps=10",
  );
  expect(await resultOf(list)).toEqual(typed);
  expect(JSON.stringify(typed.tables)).toContain('"mine"');
});
