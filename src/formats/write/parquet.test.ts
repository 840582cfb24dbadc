import { parquetMetadata, parquetReadObjects } from "hyparquet";
import { expect, test } from "vitest";
import { open, run } from "../../index";
import { sacct } from "../../testing/clusters";
import { STOCKHOLM, swf } from "../../testing/traces";

const JOBS = [
  { submit: 5, wait: 1, runtime: 10.5, processors: 2, user: 7, status: 1 },
  { submit: 15_000_000, runtime: 3, processors: 1 },
];
const logOf = (text) => open(new File([text], "log"));
const written = (log) => new File([...log.write({ to: "parquet" })], "log.parquet");
const rowsIn = async (blob) => parquetReadObjects({ file: await blob.arrayBuffer() });

test("jobs have dates, whole numbers, text and nulls", async () => {
  const file = written(await logOf(swf(JOBS, STOCKHOLM)));
  expect(await rowsIn(file)).toMatchObject([
    {
      id: 1n,
      submit: new Date("1996-12-31T23:00:05Z"),
      runtime: 10.5,
      user: "7",
      status: "completed",
    },
    { id: 2n, wait: null, user: null },
  ]);
  const { schema } = parquetMetadata(await file.arrayBuffer());
  expect(schema.find(({ name }) => name === "submit").logical_type).toMatchObject({
    type: "TIMESTAMP",
    isAdjustedToUTC: true,
  });
});

test.each([
  ["a dated log", swf(JOBS, `${STOCKHOLM}; MaxProcs: 9\n`)],
  ["a log with no dates", swf(JOBS)],
  [
    "a Slurm log",
    sacct([
      { id: "7_1", hosts: "n[1-2]", nodes: 2, cpus: 2, gpus: 2, model: "a100" },
      { user: "=zoë", submit: 9, held: 2, wait: 3 },
    ]),
  ],
])("%s comes back as it left", async (_, text) => {
  const log = await logOf(text);
  const back = await open(written(log));
  const times = ["submit", "start", "end", "eligible"];
  for (const name of log.columnNames.filter((each) => !times.includes(each)))
    expect(back.cells(name), name).toEqual(log.cells(name));
  expect(await rowsIn(written(back))).toEqual(await rowsIn(written(log)));
});

test("a log of several row groups is whole, and one with no jobs is still a file", async () => {
  const log = await logOf(
    swf(Array.from({ length: 100_003 }, (_, submit) => ({ submit, runtime: 1 + submit }))),
  );
  const file = await written(log).arrayBuffer();
  expect(
    await parquetReadObjects({ file, columns: ["runtime"], rowStart: 99_999, rowEnd: 100_001 }),
  ).toEqual([{ runtime: 100_000 }, { runtime: 100_001 }]);
  expect(await rowsIn(written(log.where("runtime < 0")))).toEqual([]);
});

test("a run's jobs and tables can be Parquet too", async () => {
  const files = {};
  for await (const { name, content } of (await run("simulate", await logOf(swf(JOBS)))).files({
    data: "parquet",
  }))
    files[name] = content;
  expect((await rowsIn(files["jobs.parquet"])).map((row) => row.simulatedWait)).toEqual([0, 0]);
  expect((await rowsIn(files["metrics.parquet"])).at(-1)).toMatchObject({
    schedule: "easy",
    jobs: 2n,
    meanWait: 0,
  });
});
