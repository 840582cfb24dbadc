import type { Clock } from "../math/calendar";
import type { Unit } from "../trace/columns";
import { formatNumber, formatValue, UNKNOWN } from "../trace/format";
import { columnsOf, type Table } from "./table";

export interface ComparedMeasure {
  measure: string;
  label: string;
  unit: Unit;
  value: number;
  previous: number;
  /** A difference for shares, and otherwise a share of `previous`. */
  change: number;
}

/** What a usage report says beside its figures and tables. */
export interface ReportSummary {
  title: string;
  clock: Clock;
  period: string;
  /** The period's resolved dates. */
  dates: string;
  /** The period before, if the log reaches it. */
  before?: string;
  /** Sentences on what the rules remove, and on what the selection leaves out. */
  removal: string;
  narrowing?: string;
  /** What would mislead a reader who did not know it. */
  warnings: string[];
  measures: ComparedMeasure[];
  /** The measures to show first, if they are known. */
  headlines: string[];
  /** The resolved parameters, and the alternatives that the form offers. */
  form: {
    periods: string[];
    by?: string;
    /** What the machine's size must be given in, for utilisation. */
    lacksCapacityOf?: string;
    summed: string[];
    /** A rate's heading does not say what it is for. */
    hasPlainRate: boolean;
    join?: { columns: { key: string; label: string }[]; key: string; on: string; regroup: string };
  };
}

/** The report for one user or account, with nothing of any other. */
export interface Notice
  extends Pick<
    ReportSummary,
    "title" | "clock" | "period" | "dates" | "before" | "warnings" | "measures"
  > {
  /** Whose it is. */
  name: string;
  /** Sentences on the jobs that ended in the period. */
  waste: string[];
  advice: string[];
  tables: Table[];
}

export const noticeSections = ({ waste, advice }: Notice) =>
  [
    { heading: "Waste, over the whole run of the jobs that ended in the period", items: waste },
    { heading: "Advice", items: advice },
  ].filter(({ items }) => items.length > 0);

const MAX_HEADLINES = 6;
const UNIT_WORDS: Partial<Record<Unit, string>> = { duration: "seconds", share: "share of 1" };

export function headlinesOf({
  measures,
  headlines,
}: Pick<ReportSummary, "measures" | "headlines">): ComparedMeasure[] {
  return headlines
    .flatMap((name) =>
      measures.filter(({ measure, value }) => measure === name && !Number.isNaN(value)),
    )
    .slice(0, MAX_HEADLINES);
}

/** As in "+5% on 2024-Q1"; empty if unknown. */
export function describeChange(compared: ComparedMeasure, { before = "" }: ReportSummary): string {
  if (Number.isNaN(compared.change)) return "";
  const other = before.includes("–") ? before.replace(/^[^(]*[^ (]/, "the period before") : before;
  return `${formatChange(compared)} on ${other}`;
}

function formatChange({ change, unit }: ComparedMeasure): string {
  if (Number.isNaN(change)) return UNKNOWN;
  const rounded = Math.round(1000 * Math.abs(change)) / 10;
  const sign = rounded === 0 ? "" : change > 0 ? "+" : "−";
  return `${sign}${formatNumber(rounded)}${unit === "share" ? " points" : "%"}`;
}

/** One row per measure. Their units differ, so the "written" form formats each cell as text. */
export function summaryTable(summary: ReportSummary | Notice, cells: "written" | "numbers"): Table {
  const { measures, period, before, clock } = summary;
  const known = measures.filter(({ value, previous }) => !Number.isNaN(value) || previous >= 0);
  const rows = known.map((each) =>
    cells === "numbers"
      ? { ...each, unit: UNIT_WORDS[each.unit] ?? null }
      : {
          label: each.label,
          value: formatValue(each.value, each.unit, clock),
          previous: formatValue(each.previous, each.unit, clock),
          change: formatChange(each),
        },
  );
  const columns = columnsOf({
    label: ["Measure", "text"],
    ...(cells === "numbers" && { unit: ["Unit", "text"] }),
    value: [period, "number"],
    ...(before && { previous: [before, "number"], change: ["Change", "share"] }),
  });
  const hint =
    before && "Changes in shares are in percentage points, and other changes in per cent";
  return { id: "summary", title: "Summary", hint, clock, columns, rows };
}
