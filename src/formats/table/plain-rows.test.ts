import fc from "fast-check";
import { expect, test } from "vitest";
import { inFull } from "../../testing/effort";
import { inChunks, read, SEEDED } from "../../testing/traces";
import { ROWS_SEARCHED } from "./header";

const CELLS = [
  "",
  "7",
  "007",
  " 1.50 ",
  "-3",
  "NA",
  "ida",
  "Zoë",
  "\u00a0a",
  '"a,b"',
  '"5"',
  'x"y',
];

async function* lineByLine(lines) {
  for (const line of lines) yield line;
}

test.each([
  ["id,submit,user,note", ","],
  ["JobID|Submit|NCPUS|JobName", "|"],
])("under %s, the quick way reads what the careful way does", async (header, delimiter) => {
  const row = (...cells) => cells.join(delimiter);
  const cell = fc.constantFrom(...CELLS);
  const anyLine = fc.oneof(
    {
      weight: 12,
      arbitrary: fc.tuple(fc.nat(), fc.nat(9), cell, cell).map((cells) => row(...cells)),
    },
    fc.array(cell, { maxLength: 5 }).map((cells) => row(...cells)),
    fc.constantFrom(header, row(1, 2, 3, '"two\nlines"'), row(1, 2, 3, "not UTF-8: \0")),
  );
  const start = Array.from({ length: ROWS_SEARCHED + 150 }, (_, i) => row(i, 0, 4, "run"));
  await fc.assert(
    fc.asyncProperty(
      fc.array(anyLine, { minLength: 400, maxLength: 800 }),
      fc.constantFrom("\n", "\r\n"),
      async (rest, end) => {
        const lines = [header, ...start, ...rest].map((line) =>
          Buffer.from(line + end).map((byte) => byte || 0xe9),
        );
        // A block of one line has no run of plain rows.
        expect(await read(inChunks(Buffer.concat(lines)))).toEqual(await read(lineByLine(lines)));
      },
    ),
    { ...SEEDED, numRuns: inFull(15, 3) },
  );
});
