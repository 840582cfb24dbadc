import type { Input, TraceContext } from "../../contracts/analysis";
import { calendarOf, DAY } from "../../math/calendar";
import { countAtMost } from "../../math/order";
import { cutIntoPeriods } from "../../math/periods";
import { clipped, hullOf, lengthOf, type Stretch } from "../../math/stretches";
import { InputError } from "../../trace/errors";
import { type Coverage, coverageOf, type Extent, extentOf } from "../../trace/extent";
import { partsOf as fieldsIn } from "../../trace/grouping-names";
import type { Jobs } from "../../trace/jobs";
import { namedPeriod, type Period, periodBefore, readPeriod, WHOLE_LOG } from "../../trace/period";
import { type Resource, type ResourceId, resourceOf } from "../../trace/resources";
import type { Sum } from "./amounts";
import type { ReportParameters } from "./declaration";
import { type Rates, ratesFor } from "./rates";
import { BREAKDOWN_FIELDS, type Join, joinTable } from "./side-table";
import { type Slice, sliceOf } from "./slice";
import { summedColumns, sumOfColumn } from "./sums";

/** A period, with how well the log covers it and the workload's jobs in it. */
export interface ReportPeriod extends Period {
  coverage: Coverage;
  slice: Slice;
}

/** The parts of a report that do not depend on the selection: its periods, classes and machine. */
export interface ReportScope extends Omit<TraceContext, "title"> {
  jobs: Jobs;
  parameters: ReportParameters;
  extent: Extent;
  period: ReportPeriod;
  /** Absent if the log has too little of either period to compare them. */
  before?: ReportPeriod;
  /** The period's months, or longer parts of a long period. Empty if there would be only one. */
  parts: ReportPeriod[];
  by?: string;
  join?: Join;
  resource: Resource;
  capacities: Partial<Record<ResourceId, number>>;
  /** The columns that are summed, and their sums, with any charge from `rates`. */
  summed: string[];
  sums: Sum[];
  rates?: Rates;
  ratesProblem?: string;
}

const MIN_COVERED = 0.1;
const MAX_PARTS = 18;
const SHORTEST_MONTH = 28 * DAY;
/** A quarter or month is the default period only if it has this coverage and this many jobs. */
const DEFAULT_PERIOD_MINIMUM = { coverage: 0.9, jobs: 10 };

export const isBarelyCovered = ({ coverage }: ReportPeriod) => coverage.share < MIN_COVERED;

export function reportScope(
  jobs: Jobs,
  parameters: ReportParameters,
  context: Omit<TraceContext, "title">,
): ReportScope {
  const { whole, inputs } = context;
  const { clock } = jobs;
  // The rules must not move a period that the user has asked for.
  const extent = extentOf(whole);
  const { period: given, asOf } = parameters;
  const requested =
    given === undefined && asOf === undefined
      ? defaultPeriod(whole, jobs.cover)
      : readPeriod(given ?? (clock.origin === null ? "all" : "last quarter"), clock, extent, asOf);
  const isWhole = requested.name === WHOLE_LOG;
  const reportPeriodOf = (each: Period): ReportPeriod => {
    const coverage = coverageOf(whole, each, jobs.cover);
    // A report on the whole log, and each of its months, also counts the lead-in: older jobs that
    // an export includes because they had not ended.
    const counted = isWhole && each.to > requested.from ? each : coverage.counted;
    return {
      ...each,
      ...(each === requested && isWhole && whole.slice && { name: "the whole slice" }),
      coverage: { ...coverage, counted, ...(each === requested && isWhole && { share: 1 }) },
      slice: sliceOf(jobs, counted.from, counted.to),
    };
  };
  const [period, before] = [requested, periodBefore(requested, clock)].map(reportPeriodOf);
  const [table, rateTable] = [inputCalled(inputs, "table"), inputCalled(inputs, "rates")];
  const join = table && joinTable(jobs, table, parameters);
  const summed = summedColumns(whole, parameters.sum);
  const sums = [
    ...new Map(
      summed.map((name) => sumOfColumn(jobs, name)).map((each) => [each.key, each]),
    ).values(),
  ];
  const { rates, ratesProblem } = ratesFor(
    jobs,
    { table, rates: rateTable },
    join,
    parameters,
    sums,
  );
  if (parameters.notices) requireText(whole, parameters.notices, "to write notices by");
  return {
    ...context,
    jobs,
    parameters,
    extent,
    period,
    before: [period, before].some(isBarelyCovered) ? undefined : before,
    parts: partsOf(requested, jobs).map(reportPeriodOf),
    by: breakdownField(whole, parameters.by ?? join?.on),
    join,
    resource: resourceOf(whole, parameters.resource),
    capacities: {
      cores: parameters.capacity ?? jobs.machineSize ?? undefined,
      gpus: parameters.gpuCapacity,
      memory: parameters.memoryCapacity,
      nodes: parameters.nodeCapacity,
    },
    summed,
    sums: rates ? [rates.charge, ...sums] : sums,
    rates,
    ratesProblem,
  };
}

function inputCalled(inputs: Input[], wanted: string): Input | undefined {
  const [input, ...others] = inputs.filter(({ name }) => name === wanted);
  if (others.length === 0) return input;
  throw new InputError("A report takes one side table, and one table of rates. Name one of each.");
}

/** The last whole quarter or month of the time that the rules keep, or else all that the log covers. */
function defaultPeriod(whole: Jobs, kept: Stretch[]): Period {
  const { clock } = whole;
  const extent = extentOf(whole);
  const { to } = hullOf(kept);
  const isCutShort = kept.length > 0 && to <= extent.lastSubmission;
  const keptExtent = isCutShort ? { ...extent, lastSubmission: to - 1, closes: to } : extent;
  const submit = whole.values("submit");
  const isCovered = (period: Period) => {
    const submitted = countAtMost(submit, period.to) - countAtMost(submit, period.from);
    const { share } = coverageOf(whole, period);
    const keptInPeriod = clipped(kept, period);
    const keptShare = lengthOf(hullOf(keptInPeriod)) / lengthOf(period);
    return (
      submitted >= DEFAULT_PERIOD_MINIMUM.jobs &&
      Math.min(share, keptShare) >= DEFAULT_PERIOD_MINIMUM.coverage
    );
  };
  const texts =
    clock.origin === null ? [] : ["last quarter", "this quarter", "last month", "this month"];
  const found = texts.map((text) => readPeriod(text, clock, keptExtent)).find(isCovered);
  const all = readPeriod("all", clock, extent);
  return (
    found ?? (all.from < extent.opens ? namedPeriod({ ...all, from: extent.opens }, clock) : all)
  );
}

function breakdownField(whole: Jobs, given: string | undefined): string | undefined {
  if (given === undefined) return BREAKDOWN_FIELDS.find((field) => whole.has(field));
  const fields = [...new Set(fieldsIn(given))];
  for (const field of fields) requireText(whole, field, "to break usage down by");
  return fields.join("+");
}

export function requireText(whole: Jobs, given: string, purpose: string): void {
  if (whole.find(given)?.kind === "text") return;
  const fields = whole.names().filter((name) => whole.find(name)?.kind === "text");
  const remedy = fields.length > 0 ? `Choose one of: ${fields.join(", ")}.` : "Leave it unset.";
  throw new InputError(`This log has no text field ${given} ${purpose}. ${remedy}`);
}

/** Cuts a time range at round calendar steps. The first and last step may be partial. */
export function stepsThrough({ from, to }: Stretch, { clock }: Jobs, most: number) {
  const { period, edges } = cutIntoPeriods(calendarOf(clock), from, to, most);
  return { step: period, edges: [from, ...edges.filter((edge) => edge > from && edge < to), to] };
}

function partsOf(period: Period, jobs: Jobs): Period[] {
  if (jobs.clock.origin === null) return [];
  const most = Math.min(MAX_PARTS, lengthOf(period) / SHORTEST_MONTH);
  const { edges } = stepsThrough(period, jobs, most);
  if (edges.length < 3) return [];
  return edges.slice(1).map((to, i) => namedPeriod({ from: edges[i], to }, jobs.clock));
}
