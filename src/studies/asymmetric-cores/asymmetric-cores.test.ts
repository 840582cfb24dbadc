import { max, range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../math/random";
import { SEEDED } from "../../testing/traces";
import { runJobs } from "./processor";
import { coordinated, leastRun } from "./selectors";

const PAIR = { big: 1, little: 1 };
const thread = (work, speedUp) => ({ work, speedUp, estimate: speedUp });
const heeding = (cores, speedUp, criticality, lead = 20) =>
  coordinated(cores, lead, { speedUp, criticality });

test("the thread that gains more belongs on the big core, and the method puts it there", () => {
  const plans = [{ arrival: 0, threads: [thread([3], 1.5), thread([6], 3)] }];
  const pinned = (order) => (runnable) =>
    order.map((speedUp) => runnable.find((each) => each.speedUp === speedUp));
  const ends = [pinned([3, 1.5]), pinned([1.5, 3]), heeding(PAIR, true, true)].flatMap((select) =>
    runJobs(plans, PAIR, select),
  );
  expect(ends).toEqual([3, 6, 3]);
});

test("a thread that holds up its sibling goes first, until its job is too far ahead", () => {
  const plans = [
    { arrival: 0, threads: [thread([1], 1), thread([30], 1)] },
    { arrival: 0, threads: [thread([30], 1)] },
  ];
  const one = { big: 1, little: 0 };
  const firstEnd = (criticality, lead) =>
    runJobs(plans, one, heeding(one, false, criticality, lead))[0];
  expect([firstEnd(true, 100), firstEnd(true, 10), firstEnd(false, 100)]).toEqual([31, 51, 61]);
});

test("no core idles beside a runnable thread, no thread has two, and no job beats its slowest threads", () => {
  const anyThread = fc.tuple(
    fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 3, maxLength: 3 }),
    fc.constantFrom(1, 1.5, 3),
  );
  const plan = fc.record({
    arrival: fc.nat(40),
    threads: fc.array(
      anyThread.map((each) => thread(...each)),
      { minLength: 1, maxLength: 4 },
    ),
  });
  const anyCores = fc.record({ big: fc.integer({ min: 1, max: 3 }), little: fc.nat(3) });
  fc.assert(
    fc.property(
      fc.array(plan, { minLength: 1, maxLength: 5 }),
      anyCores,
      fc.nat(3),
      (plans, cores, way) => {
        const select =
          way === 0 ? leastRun(cores, seededRandom(1)) : heeding(cores, way & 1, way & 2);
        let faults = 0;
        const onQuantum = (_, placed, runnable) => {
          const running = placed.filter(Boolean);
          const wanted = Math.min(runnable.length, cores.big + cores.little);
          if (running.length !== wanted || new Set(running).size !== wanted) faults++;
        };
        const ends = runJobs(plans, cores, select, { onQuantum });
        expect(faults).toBe(0);
        for (const [job, { arrival, threads }] of plans.entries()) {
          const least = sum(range(3), (phase) =>
            max(threads, ({ work, speedUp }) => work[phase] / speedUp),
          );
          expect(ends[job] - arrival).toBeGreaterThanOrEqual(least - 1e-9);
        }
      },
    ),
    SEEDED,
  );
});
