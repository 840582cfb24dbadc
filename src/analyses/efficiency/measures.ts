import { greatest, range } from "d3-array";
import { type AllClasses, allClassesOf } from "../../engines/resources/all-classes";
import { PATTERNS, patternCodes } from "../../engines/resources/patterns";
import { crossed } from "../../math/bins";
import type { Codes } from "../../math/numbers";
import { aggregate, tallyOf } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import { classesOf } from "../../trace/classes";
import {
  hasStates,
  idleHours,
  idleHoursOf,
  MEASURED_RESOURCES,
  type MeasuredResource,
  meterOf,
  USE_FIELDS,
} from "../../trace/efficiency";
import { InputError } from "../../trace/errors";
import { howToGet } from "../../trace/fields";
import { inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { RESOURCES, resourceOf } from "../../trace/resources";
import type { EfficiencyParameters, VALUES } from "./declaration";

type ValueName = keyof typeof VALUES;

/** Each resource's two values, and what its use is called. */
export const MEASURES = {
  cores: { idle: "idleCoreHours", share: "cpuEfficiency", use: "CPU time" },
  gpus: { idle: "idleGpuHours", share: "gpuUse", use: "GPU use" },
  memory: { idle: "idleMemoryHours", share: "memoryEfficiency", use: "peak memory" },
} as const satisfies Record<MeasuredResource, { idle: ValueName; share: ValueName; use: string }>;

export const DEATH = PATTERNS.findIndex(({ id }) => id === "out-of-memory");

/** What a page is about. */
export interface Scope {
  jobs: Jobs;
  classes: AllClasses;
  /** The resources whose use the log records. */
  measured: MeasuredResource[];
  /** The one of them that is ranked. */
  shown: MeasuredResource;
}

const lackedField = (jobs: Jobs, of: MeasuredResource) =>
  [USE_FIELDS[of], RESOURCES[of].size].find((field) => !jobs.has(field));

export function unmeasuredNote(jobs: Jobs, of: MeasuredResource): string {
  const field = lackedField(jobs, of);
  const subject = `Idle ${inSentence(RESOURCES[of].hoursLabel)} are unknown`;
  if (!field) return `${subject}: no job that ran records its ${MEASURES[of].use}.`;
  return `${subject}: no job has a value for ${field}. ${howToGet(field)}`;
}

/** Throws if the log records no use. */
export function scopeOf(jobs: Jobs, { by, resource }: EfficiencyParameters): Scope {
  jobs.require("runtime", "the view of efficiency");
  const recorded = MEASURED_RESOURCES.filter((of) => !lackedField(jobs, of));
  const measured = recorded.filter((of) => usageOf(jobs, of).jobs > 0);
  if (recorded.length === 0) {
    const field = lackedField(jobs, "cores") ?? "cpuTime";

    throw new InputError(
      `No job has a value for ${field}, which the view of efficiency needs. ${howToGet(field)} Peak memory with its request, or GPU use, would also do.`,
    );
  }
  if (measured.length === 0)
    throw new InputError(
      "No job has both a run time above zero and a size, with a record of what it used. Load a log of jobs that have ended.",
    );
  const shown = measured.find((of) => of === resourceOf(jobs, resource).id) ?? measured[0];
  return { jobs, classes: allClassesOf(jobs, classesOf(jobs, by, resource).by), measured, shown };
}

const TOTALS = 4;

/** For each class, or for all: the jobs that record their use, and their held, used and idle hours. */
const usageTotals = aggregate(
  (jobs: Jobs, of: MeasuredResource, codes?: Codes, classes: number = 1) => {
    const { hoursOf, shareOf } = meterOf(jobs, of);
    return {
      length: jobs.count,
      size: TOTALS * classes,
      add(rows, totals) {
        for (let i = 0; i < rows.length; i++) {
          const share = shareOf(rows[i]);
          if (Number.isNaN(share)) continue;
          const held = hoursOf(rows[i]);
          const at = codes ? TOTALS * codes[rows[i]] : 0;
          totals[at]++;
          totals[at + 1] += held;
          totals[at + 2] += held * share;
          totals[at + 3] += idleHours(held, share);
        }
      },
    };
  },
);

function usageAt(totals: Float64Array, code: number) {
  const [jobs, held, used, idle] = totals.subarray(TOTALS * code, TOTALS * (code + 1));
  return jobs > 0
    ? { jobs, held, idle, share: used / held }
    : { jobs, held: NaN, idle: NaN, share: NaN };
}

/** Over the jobs that record their use of a resource. */
export const usageOf = (jobs: Jobs, of: MeasuredResource, rows?: RowSet) =>
  usageAt(usageTotals(rows, jobs, of), 0);

export function usageByClass(
  { jobs, classes: { codes, texts } }: Scope,
  of: MeasuredResource,
  rows?: RowSet,
) {
  const totals = usageTotals(rows, jobs, of, codes, texts.length);
  return texts.map((_, code) => usageAt(totals, code));
}

/** NaN if the log has no states. */
export const deathsAmong = (jobs: Jobs, rows?: RowSet) =>
  hasStates(jobs) ? tallyOf(rows, patternCodes(jobs, "memory"), PATTERNS.length)[DEATH] : NaN;

export function valuesOf({ jobs, measured }: Scope, rows?: RowSet): Record<string, number> {
  const entries = MEASURED_RESOURCES.flatMap((of) => {
    const { idle = NaN, share = NaN } = measured.includes(of) ? usageOf(jobs, of, rows) : {};
    return [
      [MEASURES[of].idle, idle],
      [MEASURES[of].share, share],
    ];
  });
  return { ...Object.fromEntries(entries), outOfMemory: deathsAmong(jobs, rows) };
}

/** Gives a class's jobs, or its idle hours, in each of `PATTERNS`. */
export function patternsByClass(
  { jobs, classes: { codes, texts } }: Scope,
  of: MeasuredResource,
  total: "jobs" | "idle",
  rows?: RowSet,
) {
  const { length } = PATTERNS;
  const cellOf = crossed(codes, texts.length, patternCodes(jobs, of), length);
  const weights = total === "idle" ? idleHoursOf(jobs, of) : undefined;
  const cells = tallyOf(rows, cellOf, texts.length * length, weights);
  return (code: number) => cells.subarray(code * length, (code + 1) * length);
}

/** A pattern is named only if it explains this share of the idle hours. */
const TELLING_SHARE = 0.25;

export function mainPattern(byPattern: Float64Array, idle: number) {
  const code = greatest(range(byPattern.length), (each) => byPattern[each]) ?? 0;
  const share = byPattern[code] / idle;
  return share >= TELLING_SHARE ? { ...PATTERNS[code], share } : undefined;
}

export const idleByClass = ({ jobs, classes }: Scope, of: MeasuredResource, rows?: RowSet) =>
  tallyOf(rows, classes.codes, classes.texts.length, idleHoursOf(jobs, of));
