import { expect, test } from "vitest";
import { lines, SERIES, T } from "../../testing/logs";
import { cells, read, records, recordsIn } from "../../testing/traces";

test("a table of time and value is a series", async () => {
  const trace = await read(SERIES);
  expect(trace.info.kind).toBe("series");
  expect(records(trace)[1]).toEqual({ time: T + 300, value: 5.5 });
});

test("bare numbers are 300 s apart, until the user says otherwise", async () => {
  const trace = await read("4 0.5\n7 1.5\n");
  expect(records(trace)[1]).toEqual({ time: 300, value_1: 7, value_2: 1.5 });
  expect(trace.info.warnings).toEqual([expect.stringContaining("300 s is assumed")]);
  expect((await recordsIn("4\n7\n", { step: 60 }))[1]).toEqual({ time: 60, value: 7 });
});

test.each([
  ["cpu\n1,5\n2,25\n", {}],
  ["1,5\n2,25\n3\n", {}],
  ["1,5\n2,25\n", { decimal: "comma" }],
])("%j is one column with decimal commas", async (content, settings) => {
  expect(Object.values((await recordsIn(content, settings))[1])).toEqual([300, 2.25]);
});

test("a column of text names several series only if their times overlap", async () => {
  const seriesIn = async (...rows) =>
    (await recordsIn(lines("time,host,load", ...rows))).map(({ series }) => series);
  expect(await seriesIn("0,a,1", "0,b,2", "5,a,3")).toEqual(["a", "a", "b"]);
  expect(await seriesIn("0,a,1", "5,b,2")).toEqual([undefined, undefined]);
});

test("repeated times are averaged, disorder is sorted, and gaps are reported", async () => {
  const samples = ["0,1", "10,2", "10,4", "30,5", "20,6", "40,7", "900,8"];
  const { jobs, info } = await read(lines("time,load", ...samples));
  expect(cells(jobs, "load")).toEqual([1, 3, 6, 5, 7, 8]);
  expect(info.rows.folded).toMatchObject([{ count: 1, lines: [4] }]);
  expect(info.warnings.join()).toMatch(/backwards in 1 place.*1 gap in its usual step of 10 s/);
});

test("the hour that comes twice is two hours, once the zone is known", async () => {
  const times = ["01:30", "02:00", "02:30", "02:00", "02:30", "03:00"];
  const content = lines("time,load", ...times.map((time) => `2024-10-27 ${time},1`));
  const samples = await recordsIn(content, { zone: "Europe/Berlin" });
  expect(samples.map(({ time }) => (time - samples[0].time) / 1800)).toEqual([0, 1, 2, 3, 4, 5]);
});

test("Bitbrains' times are seconds, whatever their heading says", async () => {
  const content = lines("Timestamp [ms];\tCPU cores;\tCPU usage [MHZ]", `${T};\t2;\t10.25`);
  expect(await recordsIn(content)).toEqual([{ time: T, cpu_cores: 2, cpu_usage_mhz: 10.25 }]);
});

test.each([
  ["its shape above one long column", "2 3 0\n9\n2.5\n7\n4\n8\n1\n"],
  ["a row for each task", "9 8.5 7\n4 8 1\n"],
])("a matrix with %s", async (_, content) => {
  const trace = await read(content);
  expect(trace.info.kind).toBe("matrix");
  expect(records(trace)[1]).toEqual({ task: 1, machine0: 4, machine1: 8, machine2: 1 });
});

test("a matrix that lacks values is refused", async () => {
  await expect(read("2 3 0\n9\n2\n7\n4\n8\n")).rejects.toThrow(
    "no matrix of 2 tasks on 3 machines",
  );
});

test("keys with no times are a side table", async () => {
  const trace = await read("user,faculty,share\nida,Physics,0.5\njon,Law,0.25\n");
  expect(trace.info.kind).toBe("table");
  expect(records(trace)[0]).toEqual({ user: "ida", faculty: "Physics", share: 0.5 });
});

test("the user can overrule what a file is taken for", async () => {
  const { info } = await read("9 2\n4 8\n", { settings: { format: "matrix" } });
  expect(info.kind).toBe("matrix");
});
