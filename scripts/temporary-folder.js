import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives a run of tests a temporary folder of its own, and the runner a way to remove it. */
export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), "queuelore-"));
  // Windows reads the second.
  Object.assign(process.env, { TMPDIR: folder, TEMP: folder });
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
