import { expect, onTestFinished, test } from "vitest";
import { LIMITS } from "../formats/limits";
import { swf } from "../testing/traces";
import { open } from "./open";

const JOBS = Array.from({ length: 500 }, (_, i) => ({
  submit: 60 * i,
  runtime: i,
  requestedTime: 1000,
  user: i % 5,
  queue: 1,
}));
const LOG = new File([swf(JOBS)], "log.swf");
const FILTER = { where: "used > 0.4 && user == 3", define: { used: "runtime / requestedTime" } };

test("past the limit, a filter is applied while reading, with the columns that it uses", async () => {
  const whole = await open(LOG, FILTER);
  expect([whole.count, whole.info.rows.leftOut]).toEqual([20, []]);

  const usual = { ...LIMITS };
  onTestFinished(() => void Object.assign(LIMITS, usual));
  Object.assign(LIMITS, { jobs: 499, batchRows: 100 });
  await expect(open(LOG)).rejects.toThrow('Open fewer of its jobs with slice: "EXPRESSION"');
  const slice = await open(LOG, FILTER);
  expect(slice.cells("used")).toEqual(whole.cells("used"));
  expect(slice.info.rows).toMatchObject({ read: 500, leftOut: [{ count: 480 }] });
});

test("the columns that expressions use are kept beside those that are named", async () => {
  const { count, columnNames } = await open(LOG, { ...FILTER, keep: ["wait"] });
  expect(count).toBe(20);
  expect(columnNames).toEqual(expect.arrayContaining(["user", "requestedTime", "used"]));
  expect(columnNames).not.toContain("queue");
});
