import { range } from "d3-array";
import { expect, test } from "vitest";
import { DAY, WEEK } from "../math/calendar";
import { cells, STOCKHOLM, workspaceOf } from "../testing/traces";
import { resampled, shaken } from "./variations";

// A job's run time names it. User 2 is there for ten weeks only, and the clocks change twice.
const ROWS = range(1, 1000).map((i) => ({
  submit: i * 30_011,
  runtime: i,
  wait: 5,
  user: i > 400 && i < 600 ? 2 : i % 2,
}));
const { jobs } = await workspaceOf(ROWS, STOCKHOLM);
const originals = (variant, field) =>
  cells(variant, "runtime").map((name) => jobs.numbers(field)[name - 1]);

test("shaking keeps every job, in order of its new submission, within the shift", () => {
  const variant = shaken(jobs, DAY, 1);
  const submit = cells(variant, "submit");
  const shifts = originals(variant, "submit").map((time, job) => submit[job] - time);
  expect(new Set(cells(variant, "runtime")).size).toBe(jobs.count);
  expect(submit).toEqual(submit.toSorted((a, b) => a - b));
  expect([Math.min(...shifts) / DAY, Math.max(...shifts) / DAY]).toEqual([
    expect.closeTo(-0.98, 1),
    expect.closeTo(0.98, 1),
  ]);
  expect(variant.has("wait")).toBe(false);
});

test("resampling keeps each job's weekday and hour, and each user's period", () => {
  const variant = resampled(jobs, 1);
  for (const field of ["weekday", "hour"])
    expect(cells(variant, field)).toEqual(originals(variant, field));
  const users = cells(variant, "user");
  const times = cells(variant, "submit").filter((_, job) => users[job] === "2");
  expect(times[0]).toBeGreaterThan(ROWS[400].submit - WEEK);
  expect(times.at(-1)).toBeLessThan(ROWS[598].submit + WEEK);
  expect(new Set(cells(variant, "runtime")).size).toBeLessThan(0.8 * jobs.count);
  expect(cells(resampled(jobs, 1), "submit")).toEqual(cells(variant, "submit"));
  expect(cells(resampled(jobs, 2), "submit")).not.toEqual(cells(variant, "submit"));
});

test("a log of under two weeks is not resampled", async () => {
  const short = await workspaceOf(ROWS.slice(0, 30));
  expect(() => resampled(short.jobs, 1)).toThrow("Shake so short a log instead");
});
