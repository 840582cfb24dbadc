import { expose } from "comlink";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inFull } from "../testing/effort";
import { importAll, inChunks, SEEDED, storedFiles, swf } from "../testing/traces";
import { importFiles } from "./import";
import { scanService } from "./scan-service";

/** Reads with helpers that live in this thread, and are spoken to as any others. */
async function withHelpers(segmentBytes, read) {
  const [ports, answers] = [[], []];
  async function start() {
    const { port1, port2 } = new MessageChannel();
    expose((...given) => answers[answers.push(scanService(...given)) - 1], port2);
    ports.push(port2);
    return port1;
  }
  const imported = await read({ count: 2, start, segmentBytes });
  for (const port of ports) port.close();
  return { imported, answers };
}

/** A block of one line has no run of plain rows, so every line is read the careful way. */
async function* lineByLine(text) {
  for (const line of text.split(/(?<=\n)/)) yield Buffer.from(line);
}

const pick = (...values) => fc.constantFrom(...values);
const mostly = (usual, ...odd) =>
  fc.oneof({ weight: 30, arbitrary: usual }, ...odd.map((value) => fc.constant(value)));
const date = (seconds) => new Date(1000 * (1.7e9 + seconds)).toJSON().slice(0, 19);

const SACCT_NAMES =
  "JobID JobIDRaw User State Submit Start Elapsed NCPUS NTasks TotalCPU MaxRSS TRESUsageInTot Priority JobName".split(
    " ",
  );
const usage = {
  State: mostly(pick("COMPLETED", "FAILED", "CANCELLED by 7"), "OUT_OF_MEMORY", "RUNNING", ""),
  Start: mostly(fc.nat(9999).map(date), "Unknown", "2024-02-30T00:00:00", "soon"),
  Elapsed: mostly(pick("00:00:00", "00:10:07", "2-03:00:01"), "25:00:00", "INVALID", "long"),
  NCPUS: pick("1", "8", ""),
  TotalCPU: mostly(pick("00:00:00", "00:00.103", "59:01.700", "01:00:00"), "1:02", "", "much"),
  Priority: mostly(pick("", "7"), "1.5K"),
};
const step = fc.record({
  ...usage,
  suffix: mostly(pick(".batch", ".extern", ".0", ".10"), "", "9.0", ".bat+"),
  NTasks: pick("", "1", "4"),
  MaxRSS: mostly(pick("", "0", "4096", "12K", "1.50G"), "3T", "2.5", "lots"),
  TRESUsageInTot: mostly(
    pick("", "cpu=00:01:00,mem=5M,vmem=9M", "vmem=1,mem=0"),
    "1=5,2=9",
    "mem=1+",
  ),
  JobName: mostly(pick("batch", "solver"), "a|b", "two\nlines"),
});
const job = fc.record({
  ...usage,
  task: mostly(pick("", "_3", "+1"), "_[1-3]"),
  User: mostly(pick("ida", "Zoë", "Zoe\u0308"), "", " bo "),
  JobName: mostly(
    fc.nat(50).map((n) => `run${n}`),
    "batch",
    "x|y",
    "cut\n\nshort",
    "12",
  ),
  steps: fc.array(step, { maxLength: 4 }),
  after: mostly(fc.constant([]), [""], ["sacct: error: lost"]),
});
const sacct = fc
  .tuple(
    fc.subarray(["User", "NTasks", "TotalCPU", "TRESUsageInTot", "NCPUS"], { maxLength: 2 }),
    fc.array(job, { minLength: 150, maxLength: 250 }),
  )
  .map(([absent, jobs]) => {
    const names = SACCT_NAMES.filter((name) => !absent.includes(name));
    const line = (cells) => names.map((name) => cells[name] ?? "").join("|");
    const lines = jobs.flatMap(({ task, steps, after, ...cells }, i) => [
      line({ ...cells, JobID: `${i + 1}${task}`, JobIDRaw: i + 1, Submit: date(i) }),
      ...steps.map(({ suffix, ...own }) =>
        line({
          ...own,
          JobID: `${i + 1}${task}${suffix}`,
          JobIDRaw: `${i + 1}${suffix}`,
          Submit: own.Start,
        }),
      ),
      ...after,
    ]);
    return [names.join("|"), ...lines];
  });

const csvCell = mostly(
  pick("ida", "7", "1.50", '"a,b"'),
  "",
  "NA",
  'x"y',
  '"one\n1,2,3,4\n5,6,7,8\nend"',
  "a,b",
);
const csv = fc
  .array(fc.tuple(fc.nat(500), csvCell, csvCell), { minLength: 600, maxLength: 900 })
  .map((rows) => ["id,submit,user,note", ...rows.map((cells, i) => [i, ...cells].join())]);

const swfField = mostly(fc.nat(99_999), -1, -7, 1.25, 5e9, "1e+05", "NA", "x", "1 2", "", "3;");
const swfLine = fc.record({ id: fc.nat(400), submit: swfField, runtime: swfField, user: swfField });
const swfLog = fc
  .array(
    mostly(
      swfLine.map((each) => swf([each]).trim()),
      "",
      "; Note: late",
    ),
    { minLength: 300, maxLength: 500 },
  )
  .map((lines) => ["; Version: 2.2", ...lines]);

test.each([
  ["sacct", sacct],
  ["CSV", csv],
  ["SWF", swfLog],
])("%s reads the same however it is cut up and shared among threads", async (_, anyLines) => {
  let scanned = 0;
  const cuts = fc.tuple(
    pick("\n", "\r\n"),
    fc.integer({ min: 100, max: 3000 }),
    fc.integer({ min: 400, max: 3000 }),
  );
  await fc.assert(
    fc.asyncProperty(anyLines, cuts, async (lines, [end, chunkBytes, segmentBytes]) => {
      const text = lines.join(end);
      const expected = await importAll({ log: lineByLine(text) });
      expect(expected.problems).toEqual([]);
      expect(await importAll({ log: text })).toEqual(expected);
      const { imported, answers } = await withHelpers(segmentBytes, (threads) =>
        importAll({ log: inChunks(text, chunkBytes) }, { threads }),
      );
      expect(imported).toEqual(expected);
      scanned += answers.filter((answer) => answer.scanned).length;
    }),
    { ...SEEDED, numRuns: inFull(25, 6), endOnFailure: true },
  );
  expect(scanned).toBeGreaterThan(10);
});

test("a fault far into a file is reported with its line, whichever thread met it", async () => {
  const rows = Array.from({ length: 3000 }, (_, i) => `${i},${i},${i === 2500 ? '"ida' : "bo"}`);
  const text = ["id,submit,user", ...rows].join("\n");
  const { imported } = await withHelpers(500, (threads) =>
    importAll({ log: inChunks(text, 200) }, { threads }),
  );
  expect(imported.problems[0].message).toContain("has a quote on line 2502 that is never closed");
});

test("many small files read the same in bundles on other threads", async () => {
  const day = (n) =>
    swf(
      [1, 2, 3].map((i) => ({ id: 3 * n + i, submit: 9 * n + i, user: i, wait: -n })),
      "; Computer: oak\n",
    );
  const contents = Object.fromEntries(
    Array.from({ length: 60 }, (_, n) => [n, n === 40 ? "" : day(n)]),
  );
  const { imported, answers } = await withHelpers(600, (threads) =>
    importFiles(storedFiles(contents), { threads }),
  );
  expect(imported).toEqual(await importAll(contents));
  expect(imported.datasets[0].trace.jobs.count).toBe(177);
  expect(answers.length).toBeGreaterThan(2);
});
