import { describe, expect, test } from "vitest";
import { lines, SACCT, SERIES, T } from "../../testing/logs";
import {
  importAll,
  openTrace,
  read,
  records,
  rowsLost,
  STOCKHOLM,
  swf,
} from "../../testing/traces";

const jobs = (from, to, more = {}) =>
  Array.from({ length: to - from }, (_, i) => ({
    ...{ id: from + i, submit: 100 * (from + i), wait: 0, runtime: 50, user: 1 },
    ...more,
  }));
const table = (rows) =>
  lines("id,submit,runtime_s,user", ...rows.map((j) => [j.id, T + j.submit, j.runtime, j.user]));
const namesOf = async (files, options) =>
  (await importAll(files, options)).datasets.map(({ trace }) => trace.info.name);

describe.each([
  ["SWF", (rows) => swf(rows, STOCKHOLM)],
  ["SWF with no header", swf],
  ["a table", table],
])("parts of %s", (_, written) => {
  test.each([
    ["follow on", 10],
    ["overlap", 6],
  ])("that %s give the whole log", async (_, from) => {
    const trace = await openTrace({ b: written(jobs(from, 20)), a: written(jobs(1, 10)) });
    expect(records(trace)).toEqual(records(await read(written(jobs(1, 20)))));
    expect(rowsLost(trace)).toBe(0);
  });

  test("stay apart where the same ids are other jobs, unless told to merge", async () => {
    const files = { a: written(jobs(1, 10)), b: written(jobs(1, 10, { runtime: 7, user: 2 })) };
    expect(await namesOf(files)).toEqual(["a", "b"]);
    expect(await namesOf(files, { merge: true })).toEqual(["a + b"]);
  });
});

test("other clusters, other formats and series stay apart", async () => {
  const files = { oak: SACCT, elm: SACCT.replaceAll("oak", "elm"), log: swf([{}]) };
  expect(await namesOf({ ...files, one: SERIES, two: SERIES })).toEqual([
    ...Object.keys(files),
    ...["one", "two"],
  ]);
});

test("series that are told to merge lie side by side, named after their files", async () => {
  const files = {
    "vms/a": lines("time,load", "0,1", "5,2"),
    "vms/b": lines("time,host,load,memory", "0,x,3,8", "0,y,4,9", "5,x,5,7"),
  };
  const trace = await openTrace(files, { merge: true });
  expect(records(trace)).toEqual([
    { series: "a", time: 0, load: 1 },
    { series: "a", time: 5, load: 2 },
    { series: "b: x", time: 0, load: 3, memory: 8 },
    { series: "b: x", time: 5, load: 5, memory: 7 },
    { series: "b: y", time: 0, load: 4, memory: 9 },
  ]);
  expect(rowsLost(trace)).toBe(0);
  expect(await namesOf({ dated: SERIES, bare: "1\n2\n" }, { merge: true })).toHaveLength(2);
});

test("one bad file is reported, and the rest load", async () => {
  const { datasets, problems } = await importAll({ notes: "Ask Ida about these.\n", log: SACCT });
  expect(datasets).toHaveLength(1);
  expect(problems).toMatchObject([{ message: expect.stringMatching(/^notes is not a log/) }]);
});

test("rows with no id are different jobs in one file, and repeats in another", async () => {
  const content = lines("submit,runtime_s,user", `${T},5,ida`, `${T},5,ida`);
  expect((await openTrace({ a: content, b: content })).jobs.count).toBe(2);
});

describe("a warning", () => {
  const warningsOf = async (rows, settings) =>
    (await read(swf(rows), { settings })).info.warnings.join();
  const steady = jobs(1, 10, { processors: 4, runtime: 100, requestedTime: 100 });

  test("is not given without cause", async () => {
    expect(await warningsOf(steady, { capacity: 4 })).toBe("");
  });

  test.each([
    ["1 gap with no submission, the longest of 10 d", [...steady, { submit: 864_900 }], {}],
    [
      "more than the machine's 3 processors, and up to 4 on average over 1 min",
      steady,
      { capacity: 3 },
    ],
    ["1 job ran over the requested time", [{ runtime: 500, requestedTime: 100 }], {}],
  ])("says %j", async (words, rows, settings) => {
    expect(await warningsOf(rows, settings)).toContain(words);
  });

  test("names an unknown zone until it is set", async () => {
    expect((await read(SACCT)).info.warnings.join()).toContain("no time zone");
    const { info, jobs } = await read(SACCT, { settings: { zone: "Asia/Tokyo" } });
    expect(info.warnings).toEqual([]);
    expect(records({ jobs })[0].submit).toBe(T - 9 * 3600);
  });
});
