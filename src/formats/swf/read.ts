import { gather, indicesWhere, sortOrder } from "../../math/order";
import { InputError } from "../../trace/errors";
import type { Trace } from "../../trace/trace";
import type { Reader } from "../format";
import { inMebibytes } from "../limits";
import { wholeLines } from "../lines";
import { RowLedger } from "../row-ledger";
import { foldRows } from "./fold";
import { clockOf, factOf, LATEST_TIME, machineSizeOf, readFacts } from "./header";
import { jobColumns } from "./job-columns";
import { SWF_FIELDS } from "./layout";
import { SwfScanner } from "./scanner";

export const swfReader: Reader = {
  // A stray zero byte further on spoils only its own row.
  recognises: (head) => !head.subarray(0, 32).includes(0),

  async read(chunks, name, limits) {
    const scanner = new SwfScanner();
    let bytesWithoutRecord = 0;
    for await (const lines of wholeLines(chunks, limits)) {
      const before = scanner.rows.count;
      scanner.scan(lines);
      bytesWithoutRecord = scanner.rows.count > before ? 0 : bytesWithoutRecord + lines.length;
      if (bytesWithoutRecord >= limits.bytesWithoutRecord) {
        throw new InputError(
          `has ${inMebibytes(limits.bytesWithoutRecord)} without a single job record, which is the limit. Check that it is an SWF log.`,
        );
      }
      if (scanner.rows.count > limits.jobs) {
        throw new InputError(
          `has more than the limit of ${limits.jobs.toLocaleString("en-US")} jobs. Split it by period, and open one part.`,
        );
      }
    }
    return traceOf(scanner, name);
  },
};

function traceOf(scanner: SwfScanner, name: string): Trace {
  const { leftOut } = scanner;
  const rows = scanner.rows.finish();
  const foldLedger = new RowLedger();
  const folded = foldRows(rows, foldLedger);
  const kept = indicesWhere(folded.length, (row) => {
    if (folded[row]) return false;
    if (rows.submit[row] < 0) leftOut.add("no submission time", rows.line[row]);
    else if (rows.submit[row] <= LATEST_TIME) return true;
    else leftOut.add("a submission time too large to be in seconds", rows.line[row]);
    return false;
  });
  if (kept.length === 0) throw new InputError(whyNoJobs(scanner));

  const order = gather(kept, sortOrder(gather(rows.submit, kept)));
  const facts = readFacts(scanner.comments);
  const warnings: string[] = [];
  if (scanner.width > SWF_FIELDS.length) {
    warnings.push(
      `Rows have ${scanner.width} fields. Those after SWF's ${SWF_FIELDS.length} are not read.`,
    );
  }
  return {
    jobs: {
      count: order.length,
      columns: jobColumns(rows, order, warnings),
      clock: clockOf(facts, rows.submit[order[0]], warnings),
      machineSize: machineSizeOf(facts),
    },
    info: {
      name,
      format: "SWF",
      synthetic: factOf(facts, "Synthetic") !== undefined,
      rows: { read: scanner.rowsRead, folded: foldLedger.tallies, leftOut: leftOut.tallies },
      facts,
      credit: factOf(facts, "Acknowledge") ?? null,
      warnings,
    },
  };
}

function whyNoJobs({ leftOut, comments }: SwfScanner): string {
  const [first] = leftOut.tallies;
  if (first) {
    return `has no job that can be read as SWF (line ${first.lines[0]}: ${first.reason}). Each row must be ${SWF_FIELDS.length} numbers separated by spaces or tabs, with a submission time in seconds.`;
  }
  return comments.length > 0
    ? "has only comments and no jobs. Check that the whole log was copied."
    : "is empty but for blank lines. Copy or export the log again.";
}
