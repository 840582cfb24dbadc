import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { importAll, read, swf } from "../testing/traces";
import { zipped } from "../testing/zips";
import { LIMITS } from "./limits";

const LOG = swf(Array.from({ length: 3000 }, (_, i) => ({ submit: i * 37, runtime: i })));
const PACKED = gzipSync(LOG);

test.each([
  ["empty", "", "is empty"],
  ["empty once unpacked", gzipSync(""), "is empty"],
  ["blank", "\n \n", "is empty but for blank lines"],
  ["only comments", "; Version: 2.2\n", "has only comments"],
  ["a picture", Buffer.from("89504e470d0a1a0a0000000d", "hex"), "is a picture (PNG)"],
  ["a zip", Buffer.from("504b03040a00", "hex"), "is a zip archive that is cut short"],
  ["UTF-16", Buffer.from(`\ufeff${LOG}`, "utf16le"), "is UTF-16 text"],
  ["binary", Buffer.alloc(100), "is binary data"],
  ["prose", "Dear Ida,\nhere is the log that you asked for.\n", "is not a log or a table"],
  ["only a header", "JobID|Submit|NCPUS\n", "has a header and no rows"],
  ["JSON cut short", '[{"submit": 1}, {"sub', "is JSON that is cut short"],
  ["cut inside quotes", 'submit,user\n1,"ida', "has a quote on line 2 that is never closed"],
  [
    "a gzip cut in the middle",
    PACKED.subarray(0, PACKED.length / 2),
    "is a gzip file that is cut short",
  ],
  ["a gzip cut in its checksum", PACKED.subarray(0, -3), "is a gzip file that is cut short"],
  [
    "a gzip with a wrong checksum",
    Buffer.from(PACKED).fill(0, PACKED.length - 8, PACKED.length - 4),
    "is a gzip file that is cut short or damaged",
  ],
  [
    "nested four deep",
    gzipSync(gzipSync(gzipSync(PACKED))),
    "has archives nested more than 3 deep",
  ],
])("a file that is %s is refused by name and cause", async (_, content, cause) => {
  await expect(read(content)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(`log.swf ${cause}`),
  });
});

test.each([
  ["1", "has a line longer than the limit of 16 MiB", 17],
  ["some words\nand more\n", "is not a log or a table", 1],
  ["\n", "has 64 MiB without a single job record", 65],
  ["; a comment\n", "has 64 MiB without a single job record", 65],
])("endless %j is refused as soon as it passes the limit", async (text, cause, mostMebibytes) => {
  const chunk = Buffer.from(text.repeat(Math.floor(2 ** 20 / text.length)));
  let served = 0;
  async function* endless() {
    for (; ; served++) yield chunk;
  }
  await expect(read(endless())).rejects.toThrow(`log.swf ${cause}`);
  expect(served).toBeLessThanOrEqual(mostMebibytes);
});

test("blank lines under a first line are not held while the header is looked for", async () => {
  const { jobs, info } = await read(`id,submit\n1,5\n${"\n".repeat(2 ** 21 + 9)}2,x,y\n3,7\n`);
  expect([jobs.count, info.rows.leftOut[0].lines]).toEqual([2, [2 ** 21 + 12]]);
});

const many = (count, row) => Array.from({ length: count }, (_, i) => row(i));
const longText = (i) => `${i}`.padEnd(1000, "x");
const parquetOf = (columns) =>
  Buffer.from(
    parquetWriteBuffer({
      columnData: Object.entries(columns).map(([name, data]) => ({ name, data })),
    }),
  );

test.each([
  ["a wide table", many(400, (i) => many(400, (c) => (i ? i : `c${c}`)).join()).join("\n")],
  ["long texts", ["submit,name", ...many(400, (i) => `${i},${longText(i)}`)].join("\n")],
  ["JSON with ever new keys", JSON.stringify(many(600, (i) => ({ submit: i, [`k${i}`]: 1 })))],
  [
    "Parquet of many cells",
    parquetOf({ submit: many(50_000, () => 1), id: many(50_000, () => 1) }),
  ],
  ["Parquet of long texts", parquetOf({ submit: many(400, Number), name: many(400, longText) })],
  ["a long array of tasks", "JobID|Submit|NCPUS\n7_[1-20000]|2024-01-01T00:00:00|1\n"],
  ["SWF", swf(many(11_000, (submit) => ({ submit })))],
])("%s is refused once it would pass the limit of memory", async (_, log) => {
  const { problems } = await importAll({ log }, { limits: { ...LIMITS, bytes: 2 ** 20 } });
  expect(problems).toMatchObject([
    { message: expect.stringContaining("of memory"), isTooLarge: true },
  ]);
});

test("files that are too large together are refused together, so that no log opens in part", async () => {
  const days = Object.fromEntries(many(40, (day) => [day, LOG]));
  const { datasets, problems } = await importAll(days, { limits: { ...LIMITS, bytes: 2 ** 20 } });
  expect(datasets).toEqual([]);
  expect(problems).toMatchObject([
    { message: expect.stringContaining("0 + 39 more would take"), isTooLarge: true },
  ]);
});

test.each([
  ["a workbook", zipped({ "xl/workbook.xml": LOG }), "Save its sheet of jobs as CSV"],
  [
    "a stray cell",
    zipped({ "xl/workbook.xml": '<c r="XFD9"><v>1</v></c><c r="A99"><v>1</v></c>' }),
    "as far as XFD99",
  ],
  ["a zip", zipped({ a: randomBytes(2 ** 15).toString("hex") }), "Unpack it first"],
  ["JSON by column", JSON.stringify({ submit: { ...many(5000, Number) } }), 'orient="records"'],
])("%s that would be held whole is refused past its limit", async (_, content, remedy) => {
  const limits = { ...LIMITS, bytes: 2 ** 20, workbookBytes: 2 ** 14, loadedBytes: 2 ** 15 };
  await expect(read(await content, { limits })).rejects.toThrow(remedy);
});

test("stored work opens whatever its estimate of memory", async () => {
  const limits = { ...LIMITS, bytes: 2 ** 10 };
  expect((await read(LOG, { limits, reopening: {} })).jobs.count).toBe(3000);
});

test("the limit on jobs admits exactly that many", async () => {
  expect((await read(PACKED, { limits: { ...LIMITS, jobs: 3000 } })).jobs.count).toBe(3000);
  await expect(read(PACKED, { limits: { ...LIMITS, jobs: 2999 } })).rejects.toThrow(
    "log.swf has more than the limit of 2,999 jobs",
  );
});
