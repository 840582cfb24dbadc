import { rollup, sum } from "d3-array";
import { countAtMost, isAscending, sortOrder } from "../../math/order";
import { runningSum } from "../../math/random";
import {
  type Column,
  cellAt,
  countKnown,
  hasKnownValue,
  type NumberColumn,
  narrowedColumn,
  pickRows,
} from "../../trace/columns";
import type { JobData, RowTally, TablePreview, Trace, TraceInfo } from "../../trace/trace";
import { checkCount, type Limits } from "../limits";
import { measuresCpuTime, type Part } from "../part";
import type { Report, RowLedger } from "../report";
import type { ImportSettings } from "../settings";
import type { Slice } from "../slice/slice";
import { concatenate, oncePerArray, rowCount, sideBySide } from "./concatenate";
import { foldRepeats } from "./repeats";
import { importWarnings } from "./warnings";

type Naming = Pick<TraceInfo, "name" | "parts">;

interface Rows extends Pick<JobData, "count" | "columns"> {
  /** Each job's row of the parts joined, if it has moved. */
  rows?: Uint32Array;
}

const distinct = <T>(items: T[]) => [...new Set(items)];

/** Makes one dataset of the parts of a log, with its report. */
export function assemble(
  files: Part[],
  naming: Naming,
  settings: ImportSettings,
  limits: Limits,
  slice?: Slice,
): Trace {
  const parts = joined(files);
  const [{ kind }] = parts;
  if (kind === "jobs") parts.forEach(forgetUnmeasuredCpuTime);
  const origins = parts.flatMap(({ origin }) => origin ?? []);
  const origin = origins.length > 0 ? Math.min(...origins) : null;
  const statedZone = settings.zone ?? parts.find(({ zone }) => zone)?.zone;
  const statedSize = parts.find(({ machineSize }) => machineSize)?.machineSize;
  const { rows, ...data }: Rows =
    kind === "jobs"
      ? sortedAndDeduplicated(parts, origin, slice !== undefined)
      : parts.length > 1
        ? sideBySide(parts, naming.parts, origin)
        : unchanged(parts[0]);
  const whole: JobData = {
    ...data,
    opensAt: parts[0].opensAt,
    ...(parts.every(({ format }) => format.startsWith("Slurm")) && { isFromSlurm: true }),
    clock: { origin, zone: statedZone ?? "UTC" },
    machineSize: settings.capacity ?? statedSize ?? null,
    ...(settings.capacity && settings.capacity !== statedSize && { isMachineSizeSet: true }),
  };
  const placeOf = locator(parts);
  const jobs =
    slice && kind === "jobs"
      ? slice.finish(whole, parts, (job) => placeOf(rows?.[job] ?? job))
      : whole;
  checkCount(jobs.count, limits);

  const reports = files.map(({ report }) => report);
  const inFile = (i: number) => (files.length > 1 ? naming.parts[i] : undefined);
  const tallies = (ledger: (report: Report) => RowLedger) =>
    byReason(
      reports.flatMap((each, i) => ledger(each).tallies.map((t) => ({ ...t, file: inFile(i) }))),
    );
  const warnings = [
    ...distinct(reports.flatMap((report) => report.warnings)).map((warning) => {
      const reportsWithWarning = reports.filter((report) => report.warnings.includes(warning));
      const file =
        reportsWithWarning.length === 1 && inFile(reports.indexOf(reportsWithWarning[0]));
      return file ? `In ${file}: ${warning}` : warning;
    }),
    ...(hasBrokenText(jobs)
      ? ["Some text is not UTF-8, and shows \ufffd. Save the file as UTF-8."]
      : []),
    ...(kind === "jobs" ? importWarnings(jobs, Boolean(settings.slice?.length)) : []),
    ...(origin === null || statedZone ? [] : [zoneWarning(parts)]),
  ];
  const info: TraceInfo = {
    ...naming,
    kind,
    format: distinct(parts.map(({ format }) => format)).join(", "),
    known: Object.fromEntries(Object.entries(jobs.columns).map(([n, c]) => [n, countKnown(c)])),
    preview: previewOf(parts),
    synthetic: reports.some(({ synthetic }) => synthetic),
    rows: {
      read: reports.reduce((sum, { read }) => sum + read, 0),
      numbered: reports[0].numbered,
      folded: tallies(({ folded }) => folded),
      leftOut: tallies(({ leftOut }) => leftOut),
    },
    facts: reports.find(({ facts }) => facts.length > 0)?.facts ?? [],
    credit: reports.find(({ credit }) => credit)?.credit ?? null,
    warnings,
    ...(parts[0].cluster && { cluster: parts[0].cluster }),
  };
  for (const [name, column] of Object.entries(jobs.columns))
    jobs.columns[name] = narrowedColumn(column);
  return { jobs, info };
}

/** Joins event logs into jobs, and combines supplementary files with the jobs that they describe. */
function joined(files: Part[]): Part[] {
  const supplements = files.filter(({ supplement }) => supplement);
  const mains = files.filter(({ supplement }) => !supplement);
  const join = mains[0]?.log?.join;
  const others = join ? [join(mains)] : mains;
  return supplements[0]?.supplement?.combine(supplements, others) ?? others;
}

/** A site that does not measure CPU time writes zero for every job. */
function forgetUnmeasuredCpuTime(part: Part): void {
  if (!measuresCpuTime(part)) delete part.columns.cpuTime;
}

/** The first file's rows, with the statuses of all. */
function previewOf(parts: Part[]): TablePreview | undefined {
  const [{ preview }] = parts;
  if (!preview?.statuses) return preview;
  const statuses = rollup(
    parts.flatMap((part) => part.preview?.statuses ?? []),
    (all) => ({ ...all[0], rows: sum(all, ({ rows }) => rows) }),
    ({ word }) => word,
  );
  return { ...preview, statuses: [...statuses.values()] };
}

const unchanged = ({ lines, columns }: Part) => ({ count: lines.length, columns });

/** For a row of the parts joined: its part's number and report, and its line. */
function locator(parts: Part[]) {
  const ends = runningSum(Float64Array.from(parts, ({ lines }) => lines.length));
  return (row: number) => {
    const part = countAtMost(ends, row);
    return {
      part,
      report: parts[part].report,
      line: parts[part].lines[row - (ends[part - 1] ?? 0)],
    };
  };
}

/** In submission order, with ties in file order, and each job once. A slice keeps its empty columns. */
function sortedAndDeduplicated(parts: Part[], origin: number | null, isSlice: boolean): Rows {
  if (parts.length === 1 && parts[0].isSortedAndUnique) return unchanged(parts[0]);
  const columns = concatenate(parts, origin);
  const submit = columns.submit as NumberColumn;
  let sorted = sortOrder(submit.values);
  const placeOf = locator(parts);
  const partOf = (row: number) => placeOf(row).part;
  const folded = new Uint8Array(rowCount(parts));
  const fold = (row: number, reason: string) => {
    const { report, line } = placeOf(row);
    const id = cellAt(columns.id, row);
    folded[row] = 1;
    report.folded.add(reason, line, () => (id === null ? "" : `job ${id}`));
  };
  const exportsOverlap = parts.every(({ log }) => log?.exportsOverlap);
  if (foldRepeats({ columns, partOf, exportsOverlap, fold }, submit.values, sorted))
    sorted = sortOrder(submit.values);
  const order = folded.includes(1) ? sorted.filter((row) => !folded[row]) : sorted;
  const isUntouched = order.length === sorted.length && isAscending(order);
  const pick = oncePerArray((column) => pickRows(column, order));
  const picked = Object.entries(columns).map(([name, column]): [string, Column] => [
    name,
    isUntouched ? column : pick(column),
  ]);
  const known = picked.filter(([, column]) => isSlice || hasKnownValue(column));
  return { count: order.length, columns: Object.fromEntries(known), rows: order };
}

/** Several files' tallies add up, and the lines shown are the first file's. */
function byReason(tallies: RowTally[]): RowTally[] {
  const merged = new Map<string, RowTally>();
  for (const tally of tallies) {
    const first = merged.get(tally.reason);
    merged.set(tally.reason, first ? { ...first, count: first.count + tally.count } : tally);
  }
  return [...merged.values()];
}

function hasBrokenText({ columns }: JobData): boolean {
  return Object.values(columns).some(
    (column) => column.kind === "text" && column.texts.some((text) => text.includes("\ufffd")),
  );
}

function zoneWarning(parts: Part[]): string {
  return parts.some(({ localDates }) => localDates)
    ? "The dates name no time zone, and are read as UTC. Until one is set, a stretch across a change of the clocks is an hour off."
    : "The file names no time zone, so dates, hours and weekdays are in UTC until one is set.";
}
