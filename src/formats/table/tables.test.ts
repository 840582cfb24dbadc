import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { delimited, lines, T, TABLE } from "../../testing/logs";
import { read, records, recordsIn } from "../../testing/traces";

const CLEAN = delimited(TABLE);
const [NAMES, ...ROWS] = TABLE;
const DATE = /(\d{4})-(\d\d)-(\d\d) (\d\d):(\d\d):00/g;
const OBJECTS = ROWS.map((cells) => Object.fromEntries(NAMES.map((name, i) => [name, cells[i]])));

function typed(cell) {
  if (/^\d{4}-/.test(cell)) return new Date(`${cell}Z`);
  return Number.isNaN(Number(cell)) ? cell : Number(cell);
}

const spelt = (options) =>
  delimited(
    TABLE.map((cells) =>
      cells.map((cell) =>
        cell.replace(DATE, () =>
          typed(cell).toLocaleString("en-US", { timeZone: "UTC", ...options }),
        ),
      ),
    ),
  );

test("usual names are recognised, and other columns kept", async () => {
  expect((await recordsIn(CLEAN))[0]).toEqual({
    ...{ id: 1, user: "Zoë", submit: T, wait: 1800, runtime: 5400 },
    ...{ processors: 1024, status: "completed", state: "completed", lab: "a, b" },
  });
});

test.each([
  ["tabs", delimited(TABLE, "\t")],
  ["pipes", lines(...TABLE.map((cells) => cells.join("|")))],
  ["semicolons and decimal commas", delimited(TABLE, ";").replace(/(\d)\.(\d)/g, "$1,$2")],
  ["whole numbers with a point", CLEAN.replace(/^\d+/gm, "$&.0").replace("1024", "1024.0")],
  ["grouped thousands", CLEAN.replace("1024", '"1,024"')],
  ["names in capitals", CLEAN.replace(/.*/, (names) => names.toUpperCase())],
  ["names in snake case", CLEAN.replace("Job ID", "job_id").replace("Run time (h)", "run_time_h")],
  ["a byte order mark and Windows line ends", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["old Mac line ends", CLEAN.replaceAll("\n", "\r")],
  ["empty rows", `\n${CLEAN.replaceAll("\n", "\n,,,,,,,\n\n")}`],
  ["a title", `Jobs of March, by user,,,,,,,\nExported 2024-05-01\n\n${CLEAN}`],
  ["Excel's separator line", `sep=;\n${delimited(TABLE, ";")}`],
  ["a delimiter closing each row", CLEAN.replaceAll("\n", ",\n")],
  ["blanks after the commas", CLEAN.replace(/,(?! b)/g, ", ")],
  ["days first", CLEAN.replace(DATE, "$3/$2/$1 $4:$5")],
  [
    "dates and times apart",
    CLEAN.replace("Submitted,Started", "Submit date,Submit time,Start date,Start time").replace(
      DATE,
      "$1-$2-$3,$4:$5",
    ),
  ],
  ["dotted dates", CLEAN.replace(DATE, "$3.$2.$1 $4:$5:00")],
  ["months first and a 12-hour clock", spelt({})],
  ["named months", spelt({ dateStyle: "medium", timeStyle: "short" })],
  ["dates that name their zone", CLEAN.replace(DATE, "$1-$2-$3T$4:$5:00.000+00:00")],
  ["Unix milliseconds", CLEAN.replace(DATE, (date) => typed(date).getTime())],
  ["durations as clock times", CLEAN.replace("1.5", "1:30:00").replace("0.25", "0:15")],
  ["a JSON list", JSON.stringify(OBJECTS)],
  ["a JSON list under a key", JSON.stringify({ site: "x", data: OBJECTS }, null, 2)],
  ["JSON lines", lines(...OBJECTS.map((object) => JSON.stringify(object)))],
])("the table saved with %s gives the same jobs", async (_, content) => {
  expect(await recordsIn(content)).toEqual(await recordsIn(CLEAN));
});

test("so does a workbook, with a title and real dates", async () => {
  const rows = [["March"], [], ...TABLE].map((cells) => cells.map(typed));
  const workbook = await writeWorkbook(rows, { dateFormat: "dd/mm/yyyy hh:mm" }).toBuffer();
  expect(await recordsIn(workbook)).toEqual(await recordsIn(CLEAN));
});

test("so does Parquet", async () => {
  const columnData = NAMES.map((name, i) => ({ name, data: ROWS.map((row) => typed(row[i])) }));
  const bytes = new Uint8Array(parquetWriteBuffer({ columnData }));
  expect(await recordsIn(bytes)).toEqual(await recordsIn(CLEAN));
});

test("a quoted cell may span lines", async () => {
  expect((await recordsIn(CLEAN.replace("a, b", "a,\n\nb")))[0].lab).toBe("a,\n\nb");
});

describe.each([
  ["dateOrder", "submit,user\n03/04/2024 10:00,a", { dateOrder: "mdy" }, { submit: 1_709_546_400 }],
  ["decimal", "submit;runtime_s\n5;1,250", { decimal: "comma" }, { runtime: 1.25 }],
  ["units", "submit,runtime\n5,01:30", { units: { runtime: "h" } }, { runtime: 5400 }],
  ["units", "submit,user\n45376.5,a", { units: { submit: "spreadsheet" } }, { submit: T + 14_400 }],
  [
    "columns",
    "wann,bis,wer\n2024-03-25 08:00,2024-03-25 08:05,a",
    { columns: { start: "wann", end: "2", user: "wer" } },
    { submit: T, runtime: 300, user: "a" },
  ],
])("an ambiguity about %s, as in %j,", (about, content, answer, job) => {
  test("is a question with a preview", async () => {
    await expect(read(content)).rejects.toMatchObject({
      ambiguity: { about, preview: { rows: [expect.any(Array)] } },
    });
  });

  test("is settled by the answer", async () => {
    expect(await recordsIn(content, answer)).toMatchObject([job]);
  });
});

test("timestamps tell the unit of a duration, so nothing is asked", async () => {
  const table = lines("submit,start,end,duration", `${T},${T + 60},${T + 7260},120`);
  expect(await recordsIn(table)).toMatchObject([{ runtime: 7200 }]);
});

test("a spoilt cell is unknown, a spoilt row is left out, and both are reported", async () => {
  const trace = await read(lines("id,submit,runtime_s", "1,5,soon", "2,6", "3,,4", "4,8,9"));
  expect(records(trace)).toEqual([
    { id: 1, submit: 5 },
    { id: 4, submit: 8, runtime: 9 },
  ]);
  expect(trace.info.warnings).toEqual([expect.stringContaining("line 2: soon")]);
  expect(trace.info.rows.leftOut).toMatchObject([
    { reason: "malformed: fewer than 3 fields", lines: [3], example: "2,6" },
    { reason: "no submission or start time", lines: [4] },
  ]);
});

test("a row of totals is no job", async () => {
  const trace = await read(lines("id,submit,runtime_s", "1,5,2", "2,6,3", "Total,11,5"));
  expect(records(trace).map(({ id }) => id)).toEqual([1, 2]);
  expect(trace.info.rows.leftOut).toMatchObject([{ reason: "a row of totals", lines: [4] }]);
});

test("among named jobs, a last row called Total is a job unless it adds up", async () => {
  const namesWith = async (last) =>
    (await recordsIn(lines("name,submit,runtime_s", "a,5,2", "b,6,3", last))).map(
      ({ name }) => name,
    );
  expect(await namesWith("Total,11,5")).toEqual(["a", "b"]);
  expect(await namesWith("Total,7,5")).toEqual(["a", "b", "Total"]);
});

test("a column may be called anything", async () => {
  const [job] = await recordsIn("id,submit,__proto__,constructor,hour,in\n1,5,a,b,c,d\n");
  expect(Object.values(job)).toEqual([1, 5, "a", "b", "c", "d"]);
});
