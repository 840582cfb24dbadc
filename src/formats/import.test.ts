import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { read, swf } from "../testing/traces";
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

test("the limit on jobs admits exactly that many", async () => {
  expect((await read(PACKED, { limits: { ...LIMITS, jobs: 3000 } })).jobs.count).toBe(3000);
  await expect(read(PACKED, { limits: { ...LIMITS, jobs: 2999 } })).rejects.toThrow(
    "log.swf has more than the limit of 2,999 jobs",
  );
});
