import { gather, indicesWhere, isAscending, sortOrder } from "../../math/order";
import type { Input } from "../input";
import { checkBytes, checkCount } from "../limits";
import { NoJobsError, type Part } from "../part";
import type { Report } from "../report";
import { readSegments } from "../segments";
import { LATEST_TIME } from "../values/times";
import { foldRows } from "./fold";
import { clockOf, factOf, machineSizeOf, readFacts } from "./header";
import { jobColumns } from "./job-columns";
import { rowText, SWF_FIELDS, type SwfRows } from "./layout";
import { type PackedSwf, type SwfPlan, SwfScanner, scanSwf } from "./scanner";

/** The memory that a job takes while it is read. */
const ROW_BYTES = 100;

export async function readSwf(input: Input): Promise<Part> {
  const { report, limits, batches } = input;
  const scanner = new SwfScanner(report);
  await readSegments<SwfPlan, PackedSwf>(input, {
    place: scanner.place,
    get count() {
      return scanner.count;
    },
    get plan() {
      return scanner.width > 0 ? { reader: "swf" as const, width: scanner.width } : undefined;
    },
    scan: scanSwf,
    read(block) {
      scanner.scan(block);
      if (batches && scanner.count >= limits.batchRows) {
        const rows = scanner.takeAllButLastJob();
        if (rows.id.length > 0) batches.add(() => swfPart(rows, scanner.header, report));
      }
      checkCount(scanner.count, limits);
      checkBytes(scanner.count * ROW_BYTES, limits);
    },
    append(scanned) {
      scanner.append(scanned);
      return true;
    },
  });
  if (scanner.width > SWF_FIELDS.length) {
    report.warnings.push(
      `Rows have ${scanner.width} fields. Those after SWF's ${SWF_FIELDS.length} are not read.`,
    );
  }
  await batches?.drain();
  return swfPart(scanner.takeRows(), scanner.header, report);
}

export function swfPart(
  rows: SwfRows,
  comments: string[],
  report: Report,
  formatClock?: "unix",
): Part {
  const order = jobsInOrder(rows, report);
  if ((order ?? rows.id).length === 0) throw new NoJobsError(whyNoJobs(report));
  const firstSubmit = rows.submit[order?.[0] ?? 0];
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
    columns: jobColumns(rows, order, report),
    lines: order ? gather(rows.line, order) : rows.line,
    ...clockOf(facts, firstSubmit, formatClock ? [] : report.warnings),
    machineSize: machineSizeOf(facts),
    isSortedAndUnique: true,
    log: { family: "swf", machines: machine ? [machine] : [], layout: "" },
    report,
  };
}

/** The rows that are jobs, in submission order. Undefined if that is all of them, as they stand. */
function jobsInOrder(rows: SwfRows, report: Report): Uint32Array | undefined {
  const folded = foldRows(rows, report.folded);
  const { submit } = rows;
  const isSorted = isAscending(submit);
  if (!folded && isSorted && submit[0] >= 0 && submit[submit.length - 1] <= LATEST_TIME)
    return undefined;
  const kept = indicesWhere(submit.length, (row) => {
    if (folded?.[row]) return false;
    if (submit[row] >= 0 && submit[row] <= LATEST_TIME) return true;
    const reason =
      submit[row] < 0 ? "no submission time" : "a submission time too large to be in seconds";
    report.leftOut.add(reason, rows.line[row], () => rowText(rows, row));
    return false;
  });
  return isSorted ? kept : gather(kept, sortOrder(gather(submit, kept)));
}

function whyNoJobs({ firstDropped }: Report): string {
  return firstDropped
    ? `has no job that can be read as SWF (${firstDropped}). Each row must be ${SWF_FIELDS.length} numbers separated by spaces or tabs, with a submission time in seconds.`
    : "has only comments and no jobs. Check that the whole log was copied.";
}
