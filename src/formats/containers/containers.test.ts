import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { describe, expect, test } from "vitest";
import { SACCT, SERIES } from "../../testing/logs";
import { importAll, inChunks, read, recordsIn } from "../../testing/traces";
import { zipped } from "../../testing/zips";

const [START, REST] = ["time,load\n0,1\n10,2\n", "20,3\n"];
const bytes = (...base64) => base64.map((each) => Buffer.from(each, "base64"));

/** START and REST, each as the program of that name compresses it. */
const COMPRESSED = {
  gzip: [gzipSync(START), gzipSync(REST)],
  bzip2: bytes(
    "QlpoOTFBWSZTWYXYhcUAAAlZgAAQAARwACYmhAAgADEA0AFMZEbRIJ5REuy8sCytF3JFOFCQhdiFxQ==",
    "QlpoOTFBWSZTWeiejXwAAAHYAAAQAARYACAAMM0AwaGMcXckU4UJDono18A=",
  ),
  xz: bytes(
    "/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQASdGltZSxsb2FkCjAsMQoxMCwyCgAA+/q2L660MrIAASsTnAlI0h+2830BAAAAAARZWg==",
    "/Td6WFoAAATm1rRGAgAhARYAAAB0L+WjAQAEMjAsMwoAAAAAuZH+Tm+ch/EAAR0FuC2Arx+2830BAAAAAARZWg==",
  ),
  zstd: bytes("KLUv/QRYmQAAdGltZSxsb2FkCjAsMQoxMCwyCm5008g=", "KLUv/QRYKQAAMjAsMwoBOCS/"),
};

describe.each(Object.entries(COMPRESSED))("%s", (name, [start, rest]) => {
  test("is unpacked", async () => {
    expect(await recordsIn(start)).toEqual(await recordsIn(START));
  });

  test("files joined into one are read to the end, wherever the chunks end", async () => {
    for (const size of [1, start.length, 1000]) {
      const both = inChunks(Buffer.concat([start, rest]), size);
      expect(await recordsIn(both)).toEqual(await recordsIn(START + REST));
    }
  });

  test("is refused wherever it is cut short", async () => {
    const both = Buffer.concat([start, rest]);
    for (let length = 12; length < both.length; length++) {
      if (length === start.length) continue;
      await expect(read(both.subarray(0, length)), `${length} bytes`).rejects.toThrow(
        new RegExp(`${name}.* cut short or damaged`),
      );
    }
  });
});

const ARCHIVES = {
  zip: (files) => zipped(Object.fromEntries(files)),
  tar: (files) =>
    packTar(files.map(([name, body]) => ({ header: { name, size: body.length }, body }))),
  "tar.gz": async (files) => gzipSync(await ARCHIVES.tar(files)),
};

describe.each(Object.entries(ARCHIVES))("in a %s archive", (_, pack) => {
  const archive = (files) =>
    pack(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]));

  test("parts merge, series stay apart, clutter is passed over and a bad entry reported", async () => {
    const all = await archive({
      "bad.gz": gzipSync(SACCT).subarray(0, 40),
      "logs/a.txt": SACCT,
      "logs/._a.txt": "\0\0\0",
      "logs/b.txt.gz": gzipSync(SACCT),
      "load.csv": SERIES,
    });
    const { datasets, problems } = await importAll({ all });
    expect(datasets.map(({ trace }) => [trace.info.name, trace.jobs.count])).toEqual([
      ["all/logs/a.txt + all/logs/b.txt.gz", 3],
      ["all/load.csv", 4],
    ]);
    expect(problems).toMatchObject([{ message: expect.stringMatching(/^all\/bad.gz is a gzip/) }]);
  });

  test("a cut is noticed", async () => {
    const whole = await archive({ a: SACCT.repeat(3) });
    await expect(read(whole.subarray(0, whole.length / 2))).rejects.toThrow("cut short or damaged");
  });
});
