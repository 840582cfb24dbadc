import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../testing/traces";
import { calendarOf, DAY, HOUR } from "./calendar";
import { cutIntoPeriods } from "./periods";

const stockholm = calendarOf({ origin: 0, zone: "Europe/Stockholm" });
const unix = (iso) => Date.parse(iso) / 1000;

test("local time follows the zone across a change of the clocks", () => {
  expect(stockholm.write(unix("1997-03-30T00:59:59Z"))).toBe("1997-03-30 01:59:59");
  expect(stockholm.write(unix("1997-03-30T01:00:00Z"))).toBe("1997-03-30 03:00:00");
  expect(stockholm.hour(unix("1997-07-06T22:30:00Z"))).toBe(0);
  expect([
    ...stockholm.hoursOfWeek([unix("1997-07-06T21:59:59Z"), unix("1997-07-06T22:00:00Z"), NaN]),
  ]).toEqual([167, 0, -1]);
});

test("dates are read as local unless they name an offset", () => {
  expect(stockholm.read("1997-07")).toBe(unix("1997-06-30T22:00:00Z"));
  expect(stockholm.read("1997-01-02 9:30")).toBe(unix("1997-01-02T08:30:00Z"));
  expect(stockholm.read("1997-01-02T09:30:00Z")).toBe(unix("1997-01-02T09:30:00Z"));
  expect(
    ["1997-02-30", "1997-13-01", "01/02/1997", "1997-01-02 25:00"].map((text) =>
      stockholm.read(text),
    ),
  ).toEqual(Array(4).fill(NaN));
});

test("a day on which clocks change is one period of 23 hours", () => {
  const { edges } = cutIntoPeriods(
    stockholm,
    stockholm.read("1997-03-29 12:00"),
    stockholm.read("1997-03-31 12:00"),
    2,
  );
  expect(edges.slice(1).map((edge, i) => edge - edges[i])).toEqual([DAY, 23 * HOUR, DAY]);
});

test("periods ascend, cover the span and stay near the number asked for", () => {
  const calendars = fc.constantFrom(stockholm, calendarOf({ origin: null, zone: "UTC" }));
  const from = fc.oneof(
    fc.nat(2e9),
    fc.integer({ min: -9000, max: 9000 }).map((s) => s + unix("1997-10-26T01:00:00Z")),
  );
  const length = fc.oneof(fc.nat(10), fc.nat(20_000), fc.nat(2e9));
  fc.assert(
    fc.property(
      calendars,
      from,
      length,
      fc.integer({ min: 1, max: 240 }),
      (calendar, from, length, most) => {
        const { edges } = cutIntoPeriods(calendar, from, from + length, most);
        expect(edges.every((edge, i) => i === 0 || edge > edges[i - 1])).toBe(true);
        expect(edges[0] <= from && from + length < edges.at(-1)).toBe(true);
        expect(edges.length).toBeLessThanOrEqual(1.1 * most + 3);
      },
    ),
    SEEDED,
  );
});
