import { bisectLeft } from "d3-array";
import { cached, type Dependency, dependOn, exemptFromBudget } from "../math/cache";
import { type Clock, calendarOf, HOUR, WEEK } from "../math/calendar";
import { mapped, type Numbers, narrowed, widened } from "../math/numbers";
import { totals } from "../math/statistics";
import { clipped, elapsedWithin, hullOf, type Stretch, totalLength } from "../math/stretches";
import {
  buffersOf,
  type Column,
  hasKnownValue,
  numberColumn,
  pickRows,
  rowsBetween,
  type TextColumn,
  type Unit,
} from "./columns";
import { findCover } from "./cover";
import { didYouMean, InputError } from "./errors";
import { FIELDS, type FieldName, howToGet, isField, RUNTIME_SO_FAR } from "./fields";
import {
  boundedSlowdowns,
  coreHours,
  cpuEfficiency,
  DEFAULT_TAU,
  memoryEfficiency,
} from "./metrics";
import { RESOURCES, type Resource } from "./resources";
import type { JobData } from "./trace";

type DerivedName =
  | "start"
  | "end"
  | "hour"
  | "weekday"
  | "slowdown"
  | Resource["hours"]
  | "cpuEfficiency"
  | "memoryEfficiency";

interface DerivedField {
  label: string;
  unit: Unit;
  make: (jobs: Jobs) => Numbers;
  /** A log without this field does not list the column. */
  needs?: FieldName;
}

const hoursField = (resource: Resource): DerivedField => ({
  label: resource.hoursLabel,
  unit: "number",
  make: (jobs) => hoursHeld(jobs, resource),
  needs: resource.id === "cores" ? undefined : resource.size,
});

/** Columns that every trace has, made when first asked for. */
export const DERIVED: Record<DerivedName, DerivedField> = {
  start: { label: "Started", unit: "time", make: (jobs) => added(jobs, "submit", "wait") },
  end: { label: "Ended", unit: "time", make: (jobs) => added(jobs, "start", "runtime") },
  hour: { label: "Hour", unit: "count", make: (jobs) => inWeek(jobs, (hour) => hour % 24) },
  weekday: {
    label: "Weekday",
    unit: "weekday",
    make: (jobs) => inWeek(jobs, (hour) => Math.floor(hour / 24) + 1),
  },
  slowdown: {
    label: "Bounded slowdown",
    unit: "number",
    make: (jobs) => boundedSlowdowns(jobs.values("wait"), jobs.values("runtime"), DEFAULT_TAU),
  },
  coreHours: hoursField(RESOURCES.cores),
  gpuHours: hoursField(RESOURCES.gpus),
  memoryHours: hoursField(RESOURCES.memory),
  nodeHours: hoursField(RESOURCES.nodes),
  cpuEfficiency: {
    label: "CPU efficiency",
    unit: "share",
    needs: "cpuTime",
    make(jobs) {
      const [cpuTime, processors, runtime] = jobs.valuesOf("cpuTime", "processors", "runtime");
      return mapped(cpuTime, (seconds, job) =>
        cpuEfficiency(seconds, processors[job], runtime[job]),
      );
    },
  },
  memoryEfficiency: {
    label: "Memory efficiency",
    unit: "share",
    needs: "memory",
    make(jobs) {
      const [memory, requested] = jobs.valuesOf("memory", "requestedMemory");
      return mapped(memory, (peak, job) => memoryEfficiency(peak, requested[job]));
    },
  },
};

/** Columns that readers add for series, matrices and some traces. */
type ReadersName =
  | "time"
  | "series"
  | "task"
  | "job"
  | "precedingJob"
  | "thinkTime"
  | "submitline"
  | typeof RUNTIME_SO_FAR;
/** A run's columns are named `label.column`. Every view also uses the latest anomaly search's. */
type ResultName = `${string}.${string}` | "shift" | "anomaly";

export type ColumnName = FieldName | DerivedName | ReadersName | ResultName;

/** A name that is written in the source must be a known one. A name from the user may be any. */
type Checked<Name extends string> = string extends Name
  ? Name
  : Name extends ColumnName
    ? Name
    : ColumnName;

function added(jobs: Jobs, ...names: [ColumnName, ColumnName]): Numbers {
  const [a, b] = jobs.valuesOf(...names);
  const sums = new Float64Array(jobs.count);
  for (let job = 0; job < sums.length; job++) sums[job] = a[job] + b[job];
  return narrowed(sums);
}

function hoursHeld(jobs: Jobs, { size, unitSize }: Resource): Float64Array {
  const [seconds, amounts] = [elapsedTimes(jobs), jobs.values(size)];
  const hours = new Float64Array(jobs.count);
  for (let job = 0; job < hours.length; job++)
    hours[job] = coreHours(seconds[job], amounts[job] / unitSize);
  return hours;
}

/** Each job's hours of a resource, even if a column of the user's has taken their name. */
export const hoursOf = (jobs: Jobs, { hours }: Resource): Numbers =>
  jobs.names().includes(hours) ? derivedColumn(jobs, hours).values : jobs.values(hours);

/** Whether any job's hours of a resource are known. */
export const hasHours = (jobs: Jobs, { size }: Resource) =>
  jobs.has(size) && areBothKnown(jobs.values(size), elapsedTimes(jobs));

const areBothKnown = cached((a: Numbers, b: Numbers) =>
  a.some((value, job) => !Number.isNaN(value * b[job])),
);

/** Run times, with the time so far of the jobs that are still running. */
export const elapsedTimes = cached((jobs: Jobs): Numbers => {
  const runtime = jobs.values("runtime");
  if (!jobs.find(RUNTIME_SO_FAR)) return runtime;
  const soFar = jobs.values(RUNTIME_SO_FAR);
  return narrowed(mapped(runtime, (whole, job) => (Number.isNaN(whole) ? soFar[job] : whole)));
});

/** Ascending times, but NaN outside a stretch. */
const onlyWithin = cached((times: Numbers, { from, to }: Stretch): Numbers => {
  const [first, end] = [bisectLeft(times, from), bisectLeft(times, to)];
  if (first === 0 && end === times.length) return times;
  return new Float64Array(times).fill(NaN, 0, first).fill(NaN, end);
});

/** Submission times, but NaN for the jobs that were there before the log began. */
export function arrivalTimes(jobs: Jobs): Numbers {
  const [submit, from] = [jobs.values("submit"), jobs.opensAt];
  return from === undefined ? submit : onlyWithin(submit, { from, to: Infinity });
}

/**
 * The time over which rates and default ranges are taken: the log's cover, clipped to these jobs'
 * submissions. If none of them is inside the cover, it is the span of their submissions.
 */
export const coveredTime = cached((jobs: Jobs): Stretch[] => {
  const submit = jobs.values("submit");
  const submitSpan = { from: submit[0], to: submit[jobs.count - 1] + 1 };
  const covered = clipped(jobs.cover, submitSpan);
  const { from, to } = hullOf(covered);
  return submit[bisectLeft(submit, from)] < to ? covered : clipped([submitSpan], submitSpan);
});

/** Submission times, but NaN for the jobs from before and after the covered time. */
export const coveredArrivals = (jobs: Jobs) =>
  onlyWithin(jobs.values("submit"), hullOf(coveredTime(jobs)));

/** Like `coveredArrivals`, with the time that rules remove cut out, so that it leaves no gap. */
export const gaplessArrivals = cached((jobs: Jobs): Numbers => {
  const [arrivals, covered] = [coveredArrivals(jobs), coveredTime(jobs)];
  return covered.length < 2 ? arrivals : narrowed(mapped(arrivals, elapsedWithin(covered)));
});

/** The hour of the week in which each job arrived, from 0 on Monday at midnight, or −1. */
export const hoursOfWeek = cached((jobs: Jobs) =>
  calendarOf(jobs.clock).hoursOfWeek(arrivalTimes(jobs)),
);

function inWeek(jobs: Jobs, ofHour: (hour: number) => number): Numbers {
  const hours = hoursOfWeek(jobs);
  const table = Float32Array.from({ length: WEEK / HOUR + 1 }, (_, i) =>
    i > 0 ? ofHour(i - 1) : NaN,
  );
  const values = new (hours.includes(-1) ? Float32Array : Uint16Array)(jobs.count);
  for (let job = 0; job < values.length; job++) values[job] = table[hours[job] + 1];
  return values;
}

const derivedColumn = cached((jobs: Jobs, name: DerivedName) => {
  const { label, unit, make } = DERIVED[name];
  return numberColumn(label, unit, make(jobs));
});
const picked = cached((rows: Uint32Array, column: Column) => pickRows(column, rows));
const isKnown = cached(hasKnownValue);
const asFloats = cached(widened);
const unknownNumbers = cached((jobs: Jobs) => new Float32Array(jobs.count).fill(NaN));
const unknownCodes = cached((jobs: Jobs) => new Int8Array(jobs.count).fill(-1));

/** Stands for the list of names among a `Jobs`'s dependencies. */
const ALL_NAMES = "";

/** A set of jobs in submission order, with their stored, derived and attached columns. */
export class Jobs {
  readonly count: number;
  readonly clock: Clock;
  readonly machineSize: number | null;
  readonly isMachineSizeSet?: boolean;
  readonly opensAt?: number;
  readonly slice?: string[];
  readonly synthetic?: boolean;
  readonly isFromSlurm?: boolean;
  readonly #columns: Map<string, Column>;
  #cover?: Stretch[];
  /** By name, what a cached result that has read the column depends on. */
  readonly #readings = new Map<string, Dependency>();
  #parent?: { jobs: Jobs; pick(whole: Column): Column };

  constructor({
    count,
    columns,
    clock,
    machineSize,
    isMachineSizeSet,
    opensAt,
    cover,
    slice,
    synthetic,
    isFromSlurm,
  }: JobData) {
    this.count = count;
    this.clock = clock;
    this.machineSize = machineSize;
    this.isMachineSizeSet = isMachineSizeSet;
    this.opensAt = opensAt;
    this.#cover = cover;
    this.slice = slice;
    this.synthetic = synthetic;
    this.isFromSlurm = isFromSlurm;
    this.#columns = new Map(Object.entries(columns));
    exemptFromBudget(buffersOf(columns));
  }

  /** The time in which the log holds every submission, minus what rules remove. Empty for a series. */
  get cover(): Stretch[] {
    if (this.#cover) return this.#cover;
    if (this.count === 0 || this.unit("submit") !== "time") return [];
    const [submit, wait, runtime] = this.valuesOf("submit", "wait", "runtime");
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
    return this.#part(rows.length, (whole) => picked(rows, whole), cover);
  }

  /** Some neighbouring jobs, with no column copied. */
  range(from: number, to: number): Jobs {
    const count = Math.min(to, this.count) - from;
    return this.#part(count, (whole) => rowsBetween(whole, from, to));
  }

  /** The stored and attached columns; not the derived ones. */
  names(): string[] {
    if (this.#parent) return this.#parent.jobs.names();
    this.#read(ALL_NAMES);
    return [...this.#columns.keys()];
  }

  attach(name: string, column: Column): void {
    this.#columns.set(name, column);
    exemptFromBudget(buffersOf({ column }));
    this.#change(name);
  }

  detach(name: string): void {
    this.#columns.delete(name);
    this.#change(name);
  }

  find<Name extends string>(name: Checked<Name>): Column | undefined;
  find(name: string): Column | undefined {
    if (this.#parent) {
      const { jobs, pick } = this.#parent;
      const whole = jobs.find(name);
      return whole && pick(whole);
    }
    this.#read(name);
    // A job's name stands in for its executable.
    const stored =
      this.#columns.get(name) ?? (name === "executable" ? this.#columns.get("name") : undefined);
    if (stored || !Object.hasOwn(DERIVED, name)) return stored;
    return derivedColumn(this, name as DerivedName);
  }

  /** Whether any of these jobs has a value for it. */
  has<Name extends string>(name: Checked<Name>): boolean;
  has(name: string): boolean {
    const column = this.find(name);
    return column !== undefined && isKnown(column);
  }

  /** As they are stored, or all NaN where the column is absent. */
  values<Name extends string>(name: Checked<Name>): Numbers;
  values(name: string): Numbers {
    const column = this.find(name);
    return column?.kind === "number" ? column.values : unknownNumbers(this);
  }

  /** `values` for several columns. */
  valuesOf<Names extends ColumnName[]>(...names: Names) {
    return names.map((name: string) => this.values(name)) as { [I in keyof Names]: Numbers };
  }

  /** `values` as 64-bit floats, for engines. It may take a copy, which a view should not. */
  numbers<Name extends string>(name: Checked<Name>): Float64Array;
  numbers(name: string): Float64Array {
    return asFloats(this.values(name));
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
    return { kind: "text", label: this.label(name), codes: unknownCodes(this), texts: [] };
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
      `No job has a value for ${name}, which ${purpose} needs. ${howToGet(name)}`,
    );
  }

  /** The named columns alone, ready to be copied to another thread. */
  pack(names: string[]): JobData {
    const columns = names.flatMap((name) => {
      const column = this.find(name);
      return column ? [[name, column] as const] : [];
    });
    return { ...this, cover: this.cover, columns: Object.fromEntries(columns) };
  }

  #part(count: number, pick: (whole: Column) => Column, cover?: Stretch[]): Jobs {
    const part = new Jobs({ ...this, count, cover, columns: {} });
    part.#parent = { jobs: this, pick };
    return part;
  }

  #read(name: string): void {
    const reading = this.#readings.get(name) ?? { hasChanged: false };
    this.#readings.set(name, reading);
    dependOn(reading);
  }

  #change(name: string): void {
    for (const each of [name, ALL_NAMES]) {
      const reading = this.#readings.get(each);
      if (reading) reading.hasChanged = true;
      this.#readings.delete(each);
    }
  }
}

export const coreHoursOf = cached((jobs: Jobs) => totals(jobs.values("coreHours")).sum || 0);
