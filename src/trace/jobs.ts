import { bisectLeft } from "d3-array";
import { type Clock, calendarOf } from "../math/calendar";
import { widened } from "../math/numbers";
import { totals } from "../math/statistics";
import { clipped, elapsedWithin, hullOf, type Stretch, totalLength } from "../math/stretches";
import {
  type Column,
  hasKnownValue,
  numberColumn,
  pickRows,
  type TextColumn,
  type Unit,
} from "./columns";
import { findCover } from "./cover";
import { didYouMean, InputError } from "./errors";
import { FIELDS, type FieldName, isField, RUNTIME_SO_FAR } from "./fields";
import { boundedSlowdowns, coreHours, DEFAULT_TAU } from "./metrics";
import type { JobData } from "./trace";

interface Memo {
  version: string;
  value: unknown;
}

type DerivedName = "start" | "end" | "hour" | "weekday" | "slowdown" | "coreHours";

interface DerivedField {
  label: string;
  unit: Unit;
  make: (jobs: Jobs) => Float64Array;
}

const combine = (
  jobs: Jobs,
  a: ColumnName,
  b: ColumnName,
  formula: (a: number, b: number) => number,
) => {
  const second = jobs.numbers(b);
  return jobs.numbers(a).map((first, job) => formula(first, second[job]));
};
const add = (a: number, b: number) => a + b;

/** Columns that every trace has, made when first asked for. */
export const DERIVED: Record<DerivedName, DerivedField> = {
  start: { label: "Started", unit: "time", make: (jobs) => combine(jobs, "submit", "wait", add) },
  end: { label: "Ended", unit: "time", make: (jobs) => combine(jobs, "start", "runtime", add) },
  hour: { label: "Hour", unit: "count", make: (jobs) => onCalendar(jobs, "hour") },
  weekday: { label: "Weekday", unit: "weekday", make: (jobs) => onCalendar(jobs, "weekday") },
  slowdown: {
    label: "Bounded slowdown",
    unit: "number",
    make: (jobs) => boundedSlowdowns(jobs.numbers("wait"), jobs.numbers("runtime"), DEFAULT_TAU),
  },
  coreHours: {
    label: "Core-hours",
    unit: "number",
    make: (jobs) => hoursHeld(jobs, "processors"),
  },
};

/** Columns that readers add for series, matrices and some traces. */
type ReadersName =
  "time" | "series" | "task" | "job" | "precedingJob" | "thinkTime" | typeof RUNTIME_SO_FAR;
/** A run's columns are named `label.column`. Every view also uses the latest anomaly search's. */
type ResultName = `${string}.${string}` | "shift" | "anomaly";

export type ColumnName = FieldName | DerivedName | ReadersName | ResultName;

/** A name that is written in the source must be a known one. A name from the user may be any. */
type Checked<Name extends string> = string extends Name
  ? Name
  : Name extends ColumnName
    ? Name
    : ColumnName;

function hoursHeld(jobs: Jobs, resource: "processors" | "gpus"): Float64Array {
  const amounts = jobs.numbers(resource);
  return elapsedTimes(jobs).map((seconds, job) => coreHours(seconds, amounts[job]));
}

export const gpuHoursOf = (jobs: Jobs) =>
  jobs.memo(jobs, "gpuHours", () => hoursHeld(jobs, "gpus"));

/** Run times, with the time so far of the jobs that are still running. */
export function elapsedTimes(jobs: Jobs): Float64Array {
  if (!jobs.find(RUNTIME_SO_FAR)) return jobs.numbers("runtime");
  return combine(jobs, "runtime", RUNTIME_SO_FAR, (whole, soFar) =>
    Number.isNaN(whole) ? soFar : whole,
  );
}

/** Submission times, but NaN for the jobs that were there before the log began. */
export function arrivalTimes(jobs: Jobs): Float64Array {
  const { opensAt } = jobs;
  const submit = jobs.numbers("submit");
  if (opensAt === undefined) return submit;
  return jobs.memo(submit, "arrivals", () => submit.map((time) => (time < opensAt ? NaN : time)));
}

/**
 * The time over which rates and default ranges are taken: the log's cover, clipped to these jobs'
 * submissions. If none of them is inside the cover, it is the span of their submissions.
 */
export function coveredTime(jobs: Jobs): Stretch[] {
  return jobs.memo(jobs, "covered time", () => {
    const submit = jobs.numbers("submit");
    const submitSpan = { from: submit[0], to: submit[jobs.count - 1] + 1 };
    const covered = clipped(jobs.cover, submitSpan);
    const { from, to } = hullOf(covered);
    return submit[bisectLeft(submit, from)] < to ? covered : clipped([submitSpan], submitSpan);
  });
}

/** Submission times, but NaN for the jobs from before and after the covered time. */
export function coveredArrivals(jobs: Jobs): Float64Array {
  const submit = jobs.numbers("submit");
  const { from, to } = hullOf(coveredTime(jobs));
  if (submit[0] >= from && submit[jobs.count - 1] < to) return submit;
  return jobs.memo(submit, "covered", () =>
    submit.map((time) => (time >= from && time < to ? time : NaN)),
  );
}

/** Like `coveredArrivals`, with the time that rules remove cut out, so that it leaves no gap. */
export function gaplessArrivals(jobs: Jobs): Float64Array {
  const [arrivals, covered] = [coveredArrivals(jobs), coveredTime(jobs)];
  return covered.length < 2
    ? arrivals
    : jobs.memo(arrivals, "unbroken", () => arrivals.map(elapsedWithin(covered)));
}

function onCalendar(jobs: Jobs, part: "hour" | "weekday"): Float64Array {
  const calendar = calendarOf(jobs.clock);
  return arrivalTimes(jobs).map((time) => calendar[part](time));
}

/** A set of jobs in submission order, with their stored, derived and attached columns. */
export class Jobs {
  readonly count: number;
  readonly clock: Clock;
  readonly machineSize: number | null;
  readonly isMachineSizeSet?: boolean;
  readonly opensAt?: number;
  readonly synthetic?: boolean;
  readonly #columns: Map<string, Column>;
  #cover?: Stretch[];
  #memos = new WeakMap<object, Map<string, Memo>>();
  #parent?: { jobs: Jobs; rows: Uint32Array };

  constructor({
    count,
    columns,
    clock,
    machineSize,
    isMachineSizeSet,
    opensAt,
    cover,
    synthetic,
  }: JobData) {
    this.count = count;
    this.clock = clock;
    this.machineSize = machineSize;
    this.isMachineSizeSet = isMachineSizeSet;
    this.opensAt = opensAt;
    this.#cover = cover;
    this.synthetic = synthetic;
    this.#columns = new Map(Object.entries(columns));
  }

  /** The time in which the log holds every submission, minus what rules remove. Empty for a series. */
  get cover(): Stretch[] {
    if (this.#cover) return this.#cover;
    if (this.count === 0 || this.unit("submit") !== "time") return [];
    const [submit, wait, runtime] = this.numbersOf("submit", "wait", "runtime");
    const endOf = (job: number) => submit[job] + (wait[job] || 0) + runtime[job];
    this.#cover = [findCover(submit, endOf, this)];
    return this.#cover;
  }

  /** Where `machineSize` is from, to follow it in a sentence. */
  get machineSizeSource(): string {
    return this.isMachineSizeSet ? "as set in the import settings" : "as the log states";
  }

  /** Some of these jobs. It copies a column only when asked for it, and sees later attachments. */
  subset(rows: Uint32Array, cover = this.cover): Jobs {
    if (rows.length === this.count && totalLength(cover) === totalLength(this.cover)) return this;
    const subset = new Jobs({ ...this.pack([]), count: rows.length, cover });
    subset.#parent = { jobs: this, rows };
    return subset;
  }

  /** The stored and attached columns; not the derived ones. */
  names(): string[] {
    return this.#parent?.jobs.names() ?? [...this.#columns.keys()];
  }

  attach(name: string, column: Column): void {
    this.#columns.set(name, column);
  }

  detach(name: string): void {
    this.#columns.delete(name);
  }

  find<Name extends string>(name: Checked<Name>): Column | undefined;
  find(name: string): Column | undefined {
    if (this.#parent) {
      const { jobs, rows } = this.#parent;
      const whole = jobs.find(name);
      return whole && this.memo(whole, "subset", () => pickRows(whole, rows));
    }
    // A job's name stands in for its executable.
    const stored =
      this.#columns.get(name) ?? (name === "executable" ? this.#columns.get("name") : undefined);
    if (stored || !Object.hasOwn(DERIVED, name)) return stored;
    const { label, unit, make } = DERIVED[name as DerivedName];
    return this.memo(this, name, () => numberColumn(label, unit, make(this)));
  }

  /** Whether any of these jobs has a value for it. */
  has<Name extends string>(name: Checked<Name>): boolean;
  has(name: string): boolean {
    const column = this.find(name);
    return column !== undefined && this.memo(column, "known", () => hasKnownValue(column));
  }

  /** All NaN where the column is absent. */
  numbers<Name extends string>(name: Checked<Name>): Float64Array;
  numbers(name: string): Float64Array {
    const column = this.find(name);
    if (column?.kind === "number")
      return this.memo(column, "widened", () => widened(column.values));
    return this.memo(this, "unknown", () => new Float64Array(this.count).fill(NaN));
  }

  /** `numbers` for several columns. */
  numbersOf<Names extends ColumnName[]>(...names: Names) {
    return names.map((name: string) => this.numbers(name)) as { [I in keyof Names]: Float64Array };
  }

  /** All unknown where the column is absent. */
  texts<Name extends string>(name: Checked<Name>): TextColumn;
  texts(name: string): TextColumn {
    const column = this.find(name);
    if (column?.kind === "text") return column;
    const codes = this.memo(this, "uncoded", () => new Int32Array(this.count).fill(-1));
    return { kind: "text", label: this.label(name), codes, texts: [] };
  }

  label<Name extends string>(name: Checked<Name>): string;
  label(name: string): string {
    return this.find(name)?.label ?? (isField(name) ? FIELDS[name].label : name);
  }

  unit<Name extends string>(name: Checked<Name>): Unit;
  unit(name: string): Unit {
    const column = this.find(name);
    return column?.kind === "number" ? column.unit : "number";
  }

  requireAny(): void {
    if (this.count === 0) throw new InputError("The rules leave no jobs. Loosen or remove one.");
  }

  /** Throws an error that names the field, unless some job has a value for it. */
  require<Name extends string>(name: Checked<Name>, purpose: string): void;
  require(name: string, purpose: string): void {
    this.requireAny();
    if (this.has(name)) return;
    if (!this.find(name) && !isField(name))
      throw new InputError(
        `There is no column called ${name}, which ${purpose} needs. ${didYouMean(name, this.names()).trim() || "Choose another."}`,
      );
    throw new InputError(
      `No job has a value for ${name}, which ${purpose} needs. Load a log that records it.`,
    );
  }

  /** Caches `make()` until `owner`, usually a column, is collected or `version` changes. */
  memo<T>(owner: object, key: string, make: () => T, version = ""): T {
    const memos = this.#memos.get(owner) ?? new Map<string, Memo>();
    this.#memos.set(owner, memos);
    if (memos.get(key)?.version !== version) memos.set(key, { version, value: make() });
    return memos.get(key)?.value as T;
  }

  /** Drops every memo, for when a name has come to mean another column. */
  clearMemos(): void {
    this.#memos = new WeakMap();
  }

  /** The named columns alone, ready to be copied to another thread. */
  pack(names: string[]): JobData {
    const columns = names.flatMap((name) => {
      const column = this.find(name);
      return column ? [[name, column] as const] : [];
    });
    const { count, clock, machineSize, isMachineSizeSet, opensAt, cover, synthetic } = this;
    return {
      count,
      clock,
      machineSize,
      isMachineSizeSet,
      opensAt,
      cover,
      synthetic,
      columns: Object.fromEntries(columns),
    };
  }
}

const numbers = new WeakMap<object, number>();
let numbered = 0;

/** A memo version made from the identity of these objects. */
export function versionOf(...objects: object[]): string {
  return objects.map((each) => numbers.get(each) ?? numbers.set(each, ++numbered).get(each)).join();
}

export const coreHoursOf = (jobs: Jobs) =>
  jobs.memo(jobs, "core-hours", () => totals(jobs.numbers("coreHours")).sum || 0);
