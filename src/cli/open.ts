import { createReadStream } from "node:fs";
import type { Chunks } from "../formats/format";
import { openTrace } from "../formats/open";
import { Workspace } from "../project/workspace";
import { counted } from "../result/format";
import { describeLines } from "../result/row-account";
import { InputError, UsageError } from "../trace/errors";
import { parseExpression } from "../trace/expression/parse";

const UNREADABLE: Record<string, string> = {
  ENOENT: "does not exist. Check the path.",
  EISDIR: "is a folder. Name a file in it.",
  EACCES: "may not be read. Check its permissions.",
};

/** Opens the trace with a rule for each `--where`, and prints its warnings. */
export async function openWorkspace(files: string[], where: string[] = []) {
  if (files.length !== 1) throw new UsageError(`Name one trace file, not ${files.length}.`);
  // A mistyped expression should not have to wait for a large file.
  for (const expression of where) parseExpression(expression);
  const [path] = files;
  const workspace = new Workspace(
    await openTrace(path === "-" ? "Standard input" : path, contentOf(path)),
  );
  workspace.setRules(where.map((expression) => ({ name: expression, expression, enabled: true })));

  const { name, rows, warnings } = workspace.info;
  const all = [
    ...rows.leftOut.map(
      (tally) =>
        `Left out ${counted(tally.count, "row")} (${tally.reason}): ${describeLines(tally)}.`,
    ),
    ...rows.folded.map(
      (tally) =>
        `Folded ${counted(tally.count, "row")} (${tally.reason}): ${describeLines(tally)}.`,
    ),
    ...warnings,
    ...(workspace.jobs.count === 0 ? ["No job matches --where."] : []),
  ];
  for (const warning of all) console.error(`${name}: ${warning}`);
  return { workspace, warnings: all };
}

export async function* contentOf(path: string): Chunks {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 20 });
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new InputError(UNREADABLE[code] ?? `cannot be read: ${message}`);
  }
}
