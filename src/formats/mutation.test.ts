import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { packTar } from "modern-tar";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { inFull } from "../testing/effort";
import * as logs from "../testing/logs";
import { importAll, rowsLost, SEEDED, STOCKHOLM, swf } from "../testing/traces";
import { zipped } from "../testing/zips";
import { FORMAT_CHOICES } from "./choices";

const sacct = Buffer.from(logs.SACCT);
const SAMPLES = Object.entries({
  swf: swf([{ runtime: 5 }, { submit: 9, status: 2 }], STOCKHOLM),
  sacct,
  "fixed widths": "JobID Submit     NCPUS\n----- ---------- -----\n   12 2024-03-25     4\n",
  "sacct JSON": logs.slurmJson(Number, String),
  jobcomp: logs.JOBCOMP,
  "Grid Engine": logs.lines(logs.gridEngine(), logs.gridEngine({ id: 6 })),
  qacct: logs.QACCT,
  PBS: logs.PBS,
  LSF: logs.LSF,
  HTCondor: logs.CONDOR,
  GWF: logs.GWF,
  Batsim: logs.BATSIM_WORKLOAD,
  Google: logs.lines(...[0, 1, 4].map((type) => logs.taskEvent(700 + type, 2, 0, type))),
  Alibaba: "M1,10,j_1,1,Terminated,100,160,50,0.3\nM2,1,j_1,1,Running,100,0,50,0.3\n",
  table: logs.delimited(logs.TABLE),
  "JSON lines": '{"submit":1,"user":"a"}\n{"submit":2,"runtime":{"s":[3]}}\n',
  series: logs.SERIES,
  matrix: "2 2 0\n9\n2\n7\n4\n",
  Parquet: parquetWriteBuffer({
    columnData: [
      { name: "submit", data: [1, 2] },
      { name: "user", data: ["a", "b"] },
    ],
  }),
  xlsx: await writeWorkbook(logs.TABLE).toBuffer(),
  gzip: gzipSync(sacct),
  zip: await zipped({ sacct }),
  tar: await packTar([{ header: { name: "sacct", size: sacct.length }, body: sacct }]),
}).map(([name, content]) => [name, Buffer.from(content)]);

const INSERTS = [
  '"',
  "\n",
  "|",
  ",",
  ":",
  " ",
  "-",
  "1e308",
  "9".repeat(25),
  "{",
  "null",
  "\0",
  "",
];
const anyEdit = fc.record({
  at: fc.nat(4095),
  cut: fc.oneof(fc.nat(2), fc.nat(40), fc.constant(Infinity)),
  insert: fc.oneof(fc.constantFrom(...INSERTS), fc.uint8Array({ maxLength: 2 })),
});

function edited(bytes, { at, cut, insert }) {
  const from = at % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, from), Buffer.from(insert), bytes.subarray(from + cut)]);
}

/** Any error but an InputError passes through `importAll`, and fails the test. */
async function expectDatasetOrMessage(file, settings) {
  const { datasets, problems } = await importAll({ file }, { settings });
  expect(datasets.length + problems.length).toBeGreaterThan(0);
  for (const { trace } of datasets) expect(rowsLost(trace)).toBe(0);
  for (const { message } of problems) expect(message).toMatch(/^file\b.* (is|has) \w/s);
}

test.each(SAMPLES)("damaged %s gives a dataset or a message", async (_, sample) => {
  expect((await importAll({ sample })).problems).toEqual([]);
  await fc.assert(
    fc.asyncProperty(fc.array(anyEdit, { minLength: 1, maxLength: 3 }), (edits) =>
      expectDatasetOrMessage(edits.reduce(edited, sample)),
    ),
    { ...SEEDED, numRuns: inFull(150, 30) },
  );
});

test.each(FORMAT_CHOICES)("so does any file that is said to be $id", async ({ id }) => {
  for (const [, sample] of SAMPLES) await expectDatasetOrMessage(sample, { format: id });
});
