import { range } from "d3-array";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../math/random";
import { Workspace } from "../../project/workspace";
import {
  importAll,
  records,
  rowsLost,
  rule,
  STOCKHOLM,
  storedFiles,
  swf,
} from "../../testing/traces";
import { importFiles } from "../import";
import { LIMITS } from "../limits";

const SMALL = { ...LIMITS, batchRows: 100 };
const FIRST = Date.UTC(2024, 0, 10) / 1000;
const date = (seconds) => new Date(1000 * (FIRST + seconds)).toJSON().slice(0, 19);

const random = seededRandom(1);
/** Twenty days of jobs, and one from long before, which is outside the time that the log covers. */
const JOBS = range(1200).map((i) => ({
  id: i + 1,
  submit: i === 0 ? 0 : 2e7 + 1440 * i,
  wait: i % 50 === 0 ? -5 : Math.floor(600 * random()),
  runtime: 1 + Math.floor(9000 * random()),
  processors: 1 + (i % 8),
  user: 1 + Math.floor(9 * random()),
  queue: 1 + Math.floor(i / 100),
}));

async function traceOf(contents, options, onRead) {
  const { datasets, problems } = await importFiles(storedFiles(contents, onRead), options);
  if (problems.length > 0) throw new Error(problems[0].message);
  return datasets[0].trace;
}

/** Holds the slice to what the rule leaves of the whole log, under a limit that the whole is past. */
async function expectSlice(contents, expression, settings = {}) {
  const whole = new Workspace(await traceOf(contents, { settings }));
  whole.setRules([rule(expression)]);
  const limits = { ...SMALL, jobs: whole.all.count - 1 };
  const slice = await traceOf(contents, { settings: { ...settings, slice: [expression] }, limits });
  const expected = whole.jobs.pack(whole.jobs.names());
  expect(records(slice)).toEqual(records({ jobs: expected }));
  expect(slice.jobs.cover).toEqual(expected.cover);
  expect(slice.info.rows.read).toBe(whole.info.rows.read);
  expect(rowsLost(slice)).toBe(0);
  return slice;
}

const table = (names, rows, delimiter = ",") =>
  [names, ...rows].map((cells) => `${cells.join(delimiter)}\n`).join("");
const dated = JOBS.map((job) => ({ ...job, submit: date(job.submit - 2e7) }));
const names = Object.keys(JOBS[0]);
const parquet = (jobs, asCell = (_, value) => value) =>
  parquetWriteBuffer({
    columnData: Object.keys(jobs[0]).map((name) => ({
      name,
      data: jobs.map((job) => asCell(name, job[name])),
    })),
    rowGroupSize: 100,
  });
const asTimestamp = (name, value) => (name === "submit" ? new Date(`${value}Z`) : value);

describe.each([
  ["SWF", swf(JOBS, `; UnixStartTime: ${FIRST - 2e7}\n`)],
  ["CSV", table(names, dated.map(Object.values))],
  ["JSON", JSON.stringify(dated)],
  ["Parquet", parquet(dated, asTimestamp)],
])("a slice of %s has the jobs and the covered time that a rule leaves", (_, log) => {
  test.each([
    "submit >= 2024-01-15 && submit < 2024-01-17",
    "submit < 2024-01-12",
    "user == 3 || slowdown > 2",
    "queue == 5 && hour < 12",
  ])("%s", async (expression) => {
    await expectSlice({ log }, expression);
  });
});

test.each([swf(JOBS), table(names, JOBS.map(Object.values))])(
  "a warning counts the jobs of all batches, %#",
  async (log) => {
    const { info } = await expectSlice({ log }, "user == 3");
    expect(info.warnings).toContain("A negative wait is read as unknown for 24 jobs.");
  },
);

test("a date is read on the clock of the whole log, whichever file states it", async () => {
  const [head, tail] = [
    swf(JOBS.slice(1, 600), STOCKHOLM),
    swf(JOBS.slice(600), "; TimeZoneString: x\n"),
  ];
  await expectSlice({ head, tail }, "submit >= 1997-08-25 && hour == 3");
});

test("what the first batch shows of the date order holds for the later ones", async () => {
  const rows = range(300).map((i) => [i, i < 100 ? "01/31/2024" : "02/03/2024", i % 3]);
  await expectSlice({ log: table(["id", "submit", "user"], rows) }, "user == 1");
});

test("a later batch's times are not taken for a spreadsheet's dates", async () => {
  const rows = range(1000).map((i) => [i, 60 * i, i % 3]);
  await expectSlice({ log: table(["id", "submit", "user"], rows) }, "user == 1");
});

describe("in Slurm's exports", () => {
  const NAMES = "JobID User State Submit Start End NCPUS MaxRSS Comment".split(" ");
  const row = (id, state, submit, start, end) => [
    id,
    `u${id % 5}`,
    state,
    date(submit),
    date(start),
    end ? date(end) : "Unknown",
    1,
    "",
    id === 390 ? "late" : "",
  ];
  const finished = (id) => [
    row(id, "COMPLETED", 600 * id, 600 * id + 5, 600 * id + 100 + id),
    ...["batch", "0"].map((step, i) => [
      `${id}.${step}`,
      "",
      ...row(id, "COMPLETED", 0, 0, 1).slice(2, 7),
      `${id + i}M`,
      "",
    ]),
  ];
  const first = table(
    NAMES,
    [
      ...range(1, 200).flatMap(finished),
      row(200, "RUNNING", 120_000, 120_005),
      row(900, "PREEMPTED", 60_000, 60_010, 64_000),
    ],
    "|",
  );
  const second = table(
    NAMES,
    [row(900, "COMPLETED", 60_000, 64_020, 64_100), ...range(200, 400).flatMap(finished)],
    "|",
  );

  test.each([
    "memory > 150",
    'status != "completed"',
    "wait > 10 && wait < 100",
    'comment == "late"',
  ])(
    "steps, earlier states and attempts count before %s, in any order of files",
    async (expression) => {
      await expectSlice({ first, second }, expression);
      await expectSlice({ second, first }, expression);
    },
  );

  test("a pipe that would have to be read twice is refused", async () => {
    const settings = { slice: ['status != "completed"'] };
    const { problems } = await importAll({ second, first }, { settings, limits: SMALL });
    expect(problems[0].message).toContain("takes a second reading");
  });
});

test.each([
  ["CSV", (jobs) => table(Object.keys(jobs[0]), jobs.map(Object.values))],
  ["Parquet", parquet],
])("rows of %s that differ only in a column that is not kept stay two jobs", async (_, write) => {
  const job = { id: 1, submit: 5, runtime: 9, user: "ida", account: "bio", note: "a" };
  const log = write([job, { ...job, id: 2 }, { ...job, note: "b" }]);
  const slice = await traceOf({ log }, { settings: { keep: ["account"] } });
  expect(records(slice)).toEqual(
    [1, 2, 1].map((id) => ({ id, submit: 5, runtime: 9, account: "bio" })),
  );
});

test("Parquet is read only in the row groups and the columns that a slice needs", async () => {
  const wide = range(40_000).map((i) => ({
    id: i + 1,
    submit: 60 * i,
    user: `u${Math.floor(i / 1000)}`,
    note: `${random()}${random()}${random()}`,
  }));
  const log = parquetWriteBuffer({
    columnData: Object.keys(wide[0]).map((name) => ({ name, data: wide.map((job) => job[name]) })),
    rowGroupSize: 1000,
    codec: "UNCOMPRESSED",
  });
  async function shareRead(settings, count) {
    let bytes = 0;
    const trace = await traceOf({ log }, { settings }, (more) => (bytes += more));
    expect([trace.jobs.count, rowsLost(trace)]).toEqual([count, 0]);
    return bytes / log.byteLength;
  }
  expect(await shareRead({}, 40_000)).toBeGreaterThan(1);
  expect(await shareRead({ slice: ["submit >= 600000 && submit < 660060"] }, 1001)).toBeLessThan(
    0.4,
  );
  expect(await shareRead({ slice: ['user == "u17"'] }, 1000)).toBeLessThan(0.4);
  expect(await shareRead({ keep: ["user"] }, 40_000)).toBeLessThan(0.4);
});

test.each([
  [{ slice: ["usr == 3"] }, "There is no field called usr. Did you mean user?"],
  [{ slice: ["user == 99"] }, "has no job for which user == 99"],
  [{ keep: ["usr"] }, "has no column usr to keep. Did you mean user?"],
  [{ slice: ["user > 0"] }, "has more than the limit of 1,000 jobs"],
])("%j is refused with its cause", async (settings, cause) => {
  const limits = { ...SMALL, jobs: 1000 };
  await expect(traceOf({ log: swf(JOBS) }, { settings, limits })).rejects.toThrow(cause);
});

test("two different logs are not sliced as one", async () => {
  const [a, b] = ["oak", "elm"].map((name) => swf(JOBS, `; Computer: ${name}\n`));
  await expect(traceOf({ a, b }, { settings: { slice: ["user == 3"] } })).rejects.toThrow(
    "several different logs",
  );
});
