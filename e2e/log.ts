import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { writeSwf } from "../src/formats/write/swf";
import { sampleTrace } from "../src/project/sample";
import { Jobs } from "../src/trace/jobs";

export const scratch = () => mkdtempSync(join(tmpdir(), "queuelore-"));

export function saved(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

function generated() {
  const { jobs, info } = sampleTrace(20_000, 2);
  return gzipSync(
    ["; Acknowledge: A random generator\n", ...writeSwf(new Jobs(jobs), info)].join(""),
  );
}

const { REFERENCE_DATA } = process.env;

/** The real KTH log where it is at hand, and a generated one otherwise. */
export const LOG = REFERENCE_DATA
  ? join(REFERENCE_DATA, "swf/KTH-SP2-1996-2.1-cln.swf.gz")
  : saved("generated.swf.gz", generated());

export const TEXT = String(gunzipSync(readFileSync(LOG)));

/** The log's rows, read without the product, for the tests to count on. */
export const ROWS = TEXT.split("\n")
  .filter((line) => /^\s*\d/.test(line))
  .map((line) => line.trim().split(/\s+/).map(Number))
  .map((fields) => ({
    id: fields[0],
    wait: fields[2],
    runtime: fields[3],
    status: fields[10],
    user: fields[11],
  }));

export const written = (count) => count.toLocaleString("en-US");

/** A log of the first jobs, with the header. */
export function firstRows(count) {
  const lines = TEXT.split("\n");
  const first = lines.findIndex((line) => /^\s*\d/.test(line));
  return saved(
    "short.swf",
    lines
      .slice(0, first + count)
      .filter((line) => !/Max(Jobs|Records)/.test(line))
      .join("\n"),
  );
}
