import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeSwf } from "../src/formats/write/swf";
import { sampleTrace } from "../src/project/sample";
import { Jobs } from "../src/trace/jobs";

export const scratch = mkdtempSync(join(tmpdir(), "queuelore-"));

function generatedSwf(count) {
  const { jobs, info } = sampleTrace(count);
  return Buffer.from([...writeSwf(new Jobs(jobs), info)].join(""));
}

/** The real log where it is at hand, and otherwise a generated one of its size. */
export function logFile(name, count) {
  if (process.env.REFERENCE_DATA) return join(process.env.REFERENCE_DATA, "swf", name);
  const path = join(scratch, `generated-${count}.swf`);
  writeFileSync(path, generatedSwf(count));
  return path;
}
