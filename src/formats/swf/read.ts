import { gather, indicesWhere, isAscending, sortOrder } from "../../math/order";
import { InputError } from "../../trace/errors";
import type { Part } from "../format";
import type { Input } from "../input";
import { checkCount } from "../limits";
import { lineBlocks } from "../lines";
import type { Report } from "../report";
import { LATEST_TIME } from "../values/times";
import { foldRows } from "./fold";
import { clockOf, factOf, machineSizeOf, readFacts } from "./header";
import { jobColumns } from "./job-columns";
import { rowText, SWF_FIELDS, type SwfRows } from "./layout";
import { SwfScanner } from "./scanner";

export async function readSwf(input: Input): Promise<Part> {
  const { report, limits } = input;
  const scanner = new SwfScanner(report);
  for await (const block of lineBlocks(input, () => scanner.rows.count)) {
    scanner.scan(block);
    checkCount(scanner.rows.count, limits);
  }
  if (scanner.width > SWF_FIELDS.length) {
    report.warnings.push(
      `Rows have ${scanner.width} fields. Those after SWF's ${SWF_FIELDS.length} are not read.`,
    );
  }
  return swfPart(scanner.rows.finish(), scanner.comments, report);
}

export function swfPart(
  rows: SwfRows,
  comments: string[],
  report: Report,
  formatClock?: "unix",
): Part {
  const folded = foldRows(rows, report.folded);
  const kept = indicesWhere(folded.length, (row) => {
    if (folded[row]) return false;
    if (rows.submit[row] >= 0 && rows.submit[row] <= LATEST_TIME) return true;
    const reason =
      rows.submit[row] < 0 ? "no submission time" : "a submission time too large to be in seconds";
    report.leftOut.add(reason, rows.line[row], () => rowText(rows, row));
    return false;
  });
  if (kept.length === 0) throw new InputError(whyNoJobs(report));

  const order = isAscending(rows.submit)
    ? kept
    : gather(kept, sortOrder(gather(rows.submit, kept)));
  const firstSubmit = rows.submit[order[0]];
  const facts = readFacts(comments);
  report.facts = facts;
  report.credit = factOf(facts, "Acknowledge") ?? null;
  report.synthetic = factOf(facts, "Synthetic") !== undefined;
  const machine = ["Computer", "Installation"]
    .flatMap((key) => factOf(facts, key) ?? [])
    .join(", ");
  return {
    kind: "jobs",
    format: "SWF",
    columns: jobColumns(rows, order, report.warnings),
    lines:
      order === kept && kept.length === rows.line.length ? rows.line : gather(rows.line, order),
    ...clockOf(facts, firstSubmit, formatClock ? [] : report.warnings),
    machineSize: machineSizeOf(facts),
    isSortedAndUnique: true,
    log: { family: "swf", machines: machine ? [machine] : [], layout: "" },
    report,
  };
}

function whyNoJobs({ firstDropped }: Report): string {
  return firstDropped
    ? `has no job that can be read as SWF (${firstDropped}). Each row must be ${SWF_FIELDS.length} numbers separated by spaces or tabs, with a submission time in seconds.`
    : "has only comments and no jobs. Check that the whole log was copied.";
}
