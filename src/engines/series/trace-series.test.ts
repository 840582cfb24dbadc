import { expect, test } from "vitest";
import { workspaceOf } from "../../testing/traces";
import { traceSeries } from "./trace-series";

const LAST = { submit: 3050, wait: 0, runtime: 1, processors: 1 };
const JOBS = [
  { submit: 0, wait: 50, runtime: 100, processors: 4 },
  { submit: 20, wait: 180, runtime: 25, processors: 8 },
  { submit: 100, processors: 2 },
  LAST,
];
const seriesOf = async (jobs, measure) => traceSeries((await workspaceOf(jobs)).jobs, measure, 100);

test.each([
  ["arrivals", [2, 1, 0, 0], false],
  ["load", [2, 2, 2, 0], true],
  ["queue", [1.3, 1, 0, 0], true],
])("the %s in each whole step", async (measure, wanted, leavesOut) => {
  const { values, notes } = await seriesOf(JOBS, measure);
  expect(values).toHaveLength(30);
  expect([...values.slice(0, 4)]).toEqual(wanted.map((each) => expect.closeTo(each, 9)));
  expect(notes.join().includes("leaves out 1 job")).toBe(leavesOut);
});

test.each([
  ["load", /runtime.*a forecast of the load/i],
  ["queue", /wait.*a forecast of the queue/i],
  ["memory", /no measure called memory. It has arrivals, load and queue/],
])("a log of bare submissions has no %s", async (measure, message) => {
  await expect(seriesOf([{}, { submit: 3050 }], measure)).rejects.toThrow(message);
});
