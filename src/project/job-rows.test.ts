import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { nextTurn, TURN_MS } from "../math/turns";
import { rowSetOf } from "../query/row-set";
import { workspaceOf } from "../testing/traces";
import { jobPage, jobsCsv, prepareOrder } from "./job-rows";

const UNKNOWN = -1;
const job = (user, runtime, wait) => ({ user, runtime, wait, processors: 1 });
const jobsOf = async (list) => (await workspaceOf(list)).jobs;
const JOBS = [job(10, 10, 0), job(9, 20, UNKNOWN), job(10, 30, 7), job(9, 10, 7)];

/** "-wait" is descending. */
const keys = (...names) =>
  names.map((name) => ({ field: name.replace("-", ""), descending: name.startsWith("-") }));
const ids = (jobs, sort, mask?, offset = 0, count = 99) =>
  jobPage(jobs, rowSetOf(mask), { fields: ["id"], sort }, offset, count).rows.map(({ id }) => id);

test("unknown comes last, ties keep their order, and numbers in text go by their value", async () => {
  const jobs = await jobsOf(JOBS);
  expect(ids(jobs, keys("wait"))).toEqual([1, 3, 4, 2]);
  expect(ids(jobs, keys("-wait"))).toEqual([3, 4, 1, 2]);
  expect(ids(jobs, keys("user"))).toEqual([2, 4, 1, 3]);
  expect(ids(jobs, keys("-wait"), Uint8Array.of(1, 1, 0, 0))).toEqual([1, 2]);
});

test("a later key breaks ties, and one whose column has gone is passed over", async () => {
  const jobs = await jobsOf(JOBS);
  expect(ids(jobs, keys("user", "wait"))).toEqual([4, 2, 1, 3]);
  expect(ids(jobs, keys("user", "-wait"))).toEqual([4, 2, 3, 1]);
  expect(ids(jobs, keys("gone", "user", "-runtime"))).toEqual([2, 4, 3, 1]);
  expect(ids(jobs, keys("gone"))).toEqual([1, 2, 3, 4]);
});

test("a page that is asked for while the jobs are being sorted is in order", async () => {
  const jobs = await jobsOf(JOBS);
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += TURN_MS));
  let isSorted = false;
  const sorting = prepareOrder(jobs, { fields: [], sort: keys("-wait") }).then(() => {
    isSorted = true;
  });
  await nextTurn();
  clock.mockRestore();
  expect(isSorted).toBe(false);
  expect(ids(jobs, keys("-wait"))).toEqual([3, 4, 1, 2]);
  await sorting;
  expect(ids(jobs, keys("-wait"))).toEqual([3, 4, 1, 2]);
});

test("any keys give the order of a comparison sort, on any page of any selection", async () => {
  const value = fc.integer({ min: UNKNOWN, max: 3 });
  const list = fc.sample(fc.tuple(value, value, value), { seed: 1, numRuns: 300 });
  const records = list.map(([user, runtime, wait]) => job(user, runtime, wait));
  const jobs = await jobsOf(records);
  const key = fc.record({
    field: fc.constantFrom("user", "runtime", "wait"),
    descending: fc.boolean(),
  });
  const sorts = fc.uniqueArray(key, { selector: ({ field }) => field });
  const property = fc.property(sorts, fc.nat(2), fc.nat(100), (sort, left, offset) => {
    const rank = (record, { field, descending }) =>
      record[field] === UNKNOWN ? 9 : descending ? -record[field] : record[field];
    const mask = Uint8Array.from(records, (_, i) => +(i % 3 !== left));
    const expected = records
      .map((record, i) => ({ ...record, id: i + 1 }))
      .filter((_, i) => mask[i])
      .sort((a, b) => sort.map((key) => rank(a, key) - rank(b, key)).find(Boolean) ?? 0)
      .map(({ id }) => id);
    expect(ids(jobs, sort, mask, offset, 50)).toEqual(expected.slice(offset, offset + 50));
  });
  fc.assert(property, { seed: 1 });
});

test("CSV has the selected rows and the columns in the order asked for", async () => {
  const query = { fields: ["wait", "id"], sort: keys("user", "-runtime") };
  const csv = jobsCsv(await jobsOf(JOBS), rowSetOf(Uint8Array.of(0, 1, 1, 1)), query);
  expect([...csv].join("")).toBe("wait,id\n,2\n7,4\n7,3\n");
});
