import { cross, range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { choices } from "../../testing/enumeration";
import { SEEDED } from "../../testing/traces";
import { checkOf, checkSentences, counterExample } from "./checker";
import { isSchedulable, slotsOf, tenantOf } from "./hosts";
import { moveUntilStable, PLAIN_PACKERS, pack, paymentsOf, rewriting } from "./packing";
import { hard, lcm, leastSupply, rewritesOf, shareOf, slaIn, verdictOn } from "./safety";

const sla = (slots, period) => hard({ slots, period });
const isSafe = (...pair) => verdictOn(...pair).kind === "safe";
const SLAS = range(1, 10).flatMap((period) =>
  range(1, period + 1).map((slots) => sla(slots, period)),
);
const customersOf = (slas) => slas.map((original, id) => ({ id, original }));

const placements = new Map(
  SLAS.map((each) => [
    each,
    choices(each.period, 2).filter((served) => sum(served) === each.slots),
  ]),
);

/** By trying every placement of slots in each period that meets the window. */
const enumerated = (replacement, from, length) =>
  sum(range(from - (from % replacement.period), from + length, replacement.period), (start) =>
    Math.min(
      ...placements
        .get(replacement)
        .map((served) => sum(served.slice(Math.max(0, from - start), from + length - start))),
    ),
  );

test("the checker agrees with enumeration on all 2,025 pairs with periods up to 9", () => {
  const wrong = cross(SLAS, SLAS).filter(([original, replacement]) => {
    const { slots, period } = original;
    const holds = (starts) =>
      starts.every((from) => enumerated(replacement, from, period) >= slots);
    return (
      isSafe(original, replacement) !== holds(range(0, lcm(period, replacement.period), period)) ||
      isSafe(original, replacement, false) !== holds(range(replacement.period))
    );
  });
  expect([SLAS.length ** 2, wrong]).toEqual([2025, []]);
});

test("the closed forms hold: for multiples, for unknown alignment, and that no safe rewrite is cheaper", () => {
  for (const [original, replacement] of cross(SLAS, SLAS)) {
    const [{ slots: c, period: t }, { slots: c2, period: t2 }] = [original, replacement];
    const safe = isSafe(original, replacement);
    if (t % t2 === 0) expect(safe).toBe((t / t2) * c2 >= c);
    if (t2 % t === 0) expect(safe).toBe(c2 >= t2 - t + c);
    if (safe) expect(c2 * t).toBeGreaterThanOrEqual(c * t2);
    const k = Math.floor((t - t2 + c2) / t2);
    expect(leastSupply(replacement, c2, t)).toBe(
      k < 0 ? 0 : k * c2 + Math.max(0, t - 2 * (t2 - c2) - k * t2),
    );
  }
  expect([isSafe(sla(3, 6), sla(1, 2)), isSafe(sla(1, 2), sla(2, 4))]).toEqual([true, false]);
});

test("one tolerance implies another exactly when enumeration says so", () => {
  const tolerant = (misses, window) => ({ slots: 1, period: 2, misses, window });
  for (const [short, long] of cross(range(2, 7), range(1, 10))) {
    for (const allowed of range(1, short)) {
      const possible = choices(long, 2).filter((missed) =>
        missed.every((_, i) => sum(missed.slice(i, i + short)) <= allowed),
      );
      const most = Math.max(...possible.map((missed) => sum(missed)));
      expect(
        range(long).map((misses) => isSafe(tolerant(misses, long), tolerant(allowed, short))),
      ).toEqual(range(long).map((misses) => most <= misses));
    }
  }
});

test("tolerated misses can make a rewrite safe, and failing that it is only unproved", () => {
  // Under (3, 5), the periods of (2, 4) are sure of 2, 1, 0, 1 and 2 slots.
  const verdicts = ["2,4", "2,4,2,5", "2,4,3,5"].map(
    (text) => verdictOn(slaIn("", text), sla(3, 5)).kind,
  );
  expect(verdicts).toEqual(["starved", "not proved", "safe"]);
});

test("each rewrite has the fewest slots that are safe", () => {
  for (const original of SLAS) {
    for (const { slots, period } of rewritesOf(original))
      expect([slots - 1, slots].map((each) => isSafe(original, sla(each, period)))).toEqual([
        false,
        true,
      ]);
  }
});

test("a counter-example meets the replacement in every period, and starves the original", () => {
  let found = 0;
  for (const [original, replacement, alignment] of cross(SLAS, SLAS.slice(0, 21), [
    "aligned",
    "unknown",
  ])) {
    const [one, other] = [original, replacement].map(({ slots, period }) => `${slots},${period}`);
    const check = checkOf({ original: one, replacement: other, alignment });
    const { missing, layers } = counterExample(check, {}, { sizes: {} });
    if (missing) continue;
    found++;
    const [periods, served, [starved]] = layers.map(({ marks }) => marks);
    const within = ({ left, right }) =>
      served.filter((slot) => slot.left >= left && slot.right <= right).length;
    expect(periods.map(within)).toEqual(periods.map(() => replacement.slots));
    expect(within(starved)).toBeLessThan(original.slots);
  }
  expect(found).toBeGreaterThan(SLAS.length);
});

test("an SLA may be typed with brackets or spaces, and a wrong one is named", () => {
  expect(
    checkSentences(checkOf({ original: "(3, 6)", replacement: "1 2", alignment: "aligned" }))[0],
  ).toBe("(1, 2) safely replaces (3, 6).");
  for (const text of ["7,6", "1,2,3", "1.5,3", "1,2,2,2", "a,b", "1,9999"])
    expect(() => slaIn("original", text)).toThrow(`original cannot be ${text}`);
});

test("(2, 4) and (3, 6) share a host only once one is rewritten", () => {
  const customers = customersOf([sla(2, 4), sla(3, 6)]);
  expect(
    [PLAIN_PACKERS.unchanged, rewriting()].map((packer) => pack(customers, packer).length),
  ).toEqual([2, 1]);
  expect(isSchedulable([tenantOf(customers[0]), tenantOf(customers[1], sla(1, 2))])).toBe(true);
});

/** Over a period that is common to all, by playing every slot. */
function meets(host, termsOf) {
  const length = host.flatMap((tenant) => [tenant.period, termsOf(tenant).period]).reduce(lcm);
  const slots = slotsOf(host, length);
  return host.every((tenant) => {
    const { slots: owed, period } = termsOf(tenant);
    return range(0, length, period).every(
      (from) => slots.slice(from, from + period).filter((each) => each === tenant).length >= owed,
    );
  });
}

const anySlas = (most) =>
  fc.array(fc.constantFrom(...SLAS.filter((each) => shareOf(each) <= 0.6)), {
    minLength: 1,
    maxLength: most,
  });

test("the host test agrees with playing every slot", () => {
  fc.assert(
    fc.property(anySlas(4), (slas) => {
      const host = customersOf(slas).map((customer) => tenantOf(customer));
      expect(isSchedulable(host)).toBe(meets(host, (tenant) => tenant));
    }),
    { ...SEEDED, numRuns: 3000 },
  );
});

test("every customer is on one host that meets their original SLA, and payments sum to the hosts", () => {
  fc.assert(
    fc.property(anySlas(14), (slas) => {
      const packer = rewriting();
      const { hosts, isSettled } = moveUntilStable(pack(customersOf(slas), packer), packer);
      expect(
        hosts
          .flat()
          .map(({ customer }) => customer.id)
          .sort((a, b) => a - b),
      ).toEqual([...slas.keys()]);
      expect(hosts.every((host) => meets(host, ({ customer }) => customer.original))).toBe(true);
      expect(hosts.length).toBeGreaterThanOrEqual(sum(slas, shareOf) - 1e-9);
      expect([sum(paymentsOf(hosts)), isSettled]).toEqual([expect.closeTo(hosts.length), true]);
    }),
    SEEDED,
  );
});
