import { median } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../testing/traces";
import { SortedWindow } from "./recent";

test("the latest values stay sorted", () => {
  fc.assert(
    fc.property(
      fc.array(fc.nat(9), { minLength: 1, size: "medium" }),
      fc.integer({ min: 1, max: 8 }),
      (values, most) => {
        const recent = new SortedWindow(most);
        for (const value of values) recent.add(value);
        expect(recent.ascending).toEqual(values.slice(-most).sort());
        expect(recent.median).toBe(median(values.slice(-most)));
      },
    ),
    SEEDED,
  );
});
