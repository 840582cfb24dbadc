import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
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

export const written = (count) => count.toLocaleString("en-US");

export const unpacked = (path) => String(gunzipSync(readFileSync(path)));

const isRow = (line) => /^\s*\d/.test(line);

/** The header and the first jobs of an SWF log. */
export function headOf(text, count) {
  const lines = text.split("\n");
  return lines
    .slice(0, lines.findIndex(isRow) + count)
    .filter((line) => !/Max(Jobs|Records)/.test(line))
    .join("\n");
}

/** With its rows, read without the product, for the tests to count on. */
function logAt(path) {
  const text = unpacked(path);
  const rows = text
    .split("\n")
    .filter(isRow)
    .map((line) => line.trim().split(/\s+/).map(Number))
    .map((fields) => ({
      id: fields[0],
      wait: fields[2],
      runtime: fields[3],
      status: fields[10],
      user: fields[11],
    }));
  return { LOG: path, TEXT: text, ROWS: rows };
}

function generated() {
  const { jobs, info } = sampleTrace(20_000, 2);
  return gzipSync(
    ["; Acknowledge: A random generator\n", ...writeSwf(new Jobs(jobs), info)].join(""),
  );
}

const { REFERENCE_DATA } = process.env;

/** The real KTH log where it is at hand, and a generated one otherwise. */
export const WHOLE = logAt(
  REFERENCE_DATA
    ? join(REFERENCE_DATA, "swf/KTH-SP2-1996-2.1-cln.swf.gz")
    : saved("generated.swf.gz", generated()),
);

/** Its first jobs, for the tests in which size is not the point. */
export const { LOG, TEXT, ROWS } = logAt(
  saved(basename(WHOLE.LOG), gzipSync(`${headOf(WHOLE.TEXT, 3000)}\n`)),
);

export const firstRows = (count) => saved("short.swf", headOf(TEXT, count));
