import { LAST_VISIBLE, POINT, SPACE } from "../ascii";
import { DATE, EMPTY, TEXT } from "../kernel/cells";
import { bounds, bytes, readCell, values } from "../kernel/kernel";
import { LINES_KEPT } from "../report";
import { meaningsOf, plainName } from "../table/names";
import type { Spans } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { isNumber } from "../values/numbers";
import { EARLIEST_UNIX_TIME } from "../values/times";
import { noUsage, type StepUsage } from "./folded-steps";
import {
  BUILT_IN_STEP,
  countIn,
  endOfJobId,
  isBuiltInStep,
  isLetter,
  isOutOfMemory,
  isStep,
  mebibytesIn,
  readTotals,
  secondsIn,
  type Totals,
} from "./step-cells";

const TIMES = ["submit", "start", "end", "eligible"];
const DURATIONS = ["wait", "runtime", "requestedTime"];
/** If the user says where any other field is, or its unit, steps are read as all rows are. */
const UNRELATED_FIELDS =
  /^(gpus|nodes|requested(Processors|Memory)|group|account|project|executable|queue|partition|qos|gpu(Model|Use)|hosts|exitCode|tasks|priority|billing|energy)$/;
const decoder = new TextDecoder();

/**
 * The fast path for the steps that stand under their job and are spelt as sacct spells them. They
 * never become rows: only their usage is kept, and what their cells show of each column. Any other
 * step is left to `steps.ts` and `usage.ts`, which must give the same results.
 */
export class StepFolder {
  readonly #table: RawTable;
  // Where in a row the bounds of a column's cell are. Negative if there is no such column.
  readonly #id: number;
  readonly #peak: number;
  readonly #tasks: number;
  readonly #processors: number;
  readonly #cpuTime: number;
  readonly #totals: number;
  readonly #state: number;
  readonly #users: number[];
  readonly #names: number[];
  readonly #statuses: number[];
  readonly #times: number[];
  readonly #durations: number[];
  /** The columns that a step's cell may still show to be filled, or to hold more than numbers. */
  #undecided: number[];
  /** How many more steps must stay rows, since the report quotes the first of a file. */
  toSpare = LINES_KEPT;
  /** Of the step that was read last, and of all those of its job. */
  readonly #step = noUsage();
  readonly #job = noUsage();
  readonly #listed: Totals = { memory: 0, cpuFrom: 0, cpuTo: 0, gpuUse: -1 };

  /** Undefined if it takes the whole table to tell what its columns mean. */
  static for(table: RawTable): StepFolder | undefined {
    const { columns = {}, units = {}, decimal } = table.settings;
    const names = table.names.map(plainName);
    const isUsual =
      names.includes("jobid") &&
      !names.includes("id") &&
      new Set(names).size === names.length &&
      Object.keys({ ...columns, ...units }).every((field) => UNRELATED_FIELDS.test(field)) &&
      // With these, any cell may decide the decimal mark.
      decimal !== "comma" &&
      table.delimiter !== ";" &&
      table.delimiter !== "\t";
    return isUsual ? new StepFolder(table) : undefined;
  }

  private constructor(table: RawTable) {
    const names = table.names.map(plainName);
    const meanings = table.names.map(meaningsOf);
    const places = names.map((_, i) => 2 * i);
    const placeOf = (name: string) => 2 * names.indexOf(name);
    const placesOf = (...fields: string[]) =>
      places.filter((at) => meanings[at / 2].some(({ field }) => fields.includes(field)));
    this.#table = table;
    this.#id = placeOf("jobid");
    this.#peak = placeOf("maxrss");
    this.#tasks = placeOf("ntasks");
    this.#processors = placeOf(names.includes("ncpus") ? "ncpus" : "alloccpus");
    this.#cpuTime = placeOf("totalcpu");
    this.#totals = placeOf("tresusageintot");
    this.#state = placeOf("state");
    this.#users = placesOf("user");
    this.#names = placesOf("name");
    this.#statuses = placesOf("status");
    this.#times = placesOf(...TIMES);
    this.#durations = placesOf(...DURATIONS);
    this.#undecided = places.filter((at) => !this.#statuses.includes(at));
  }

  /** Takes the steps that it can out of some rows that are about to be added to the table. */
  fold(spans: Spans): void {
    const { stride, lines, rows } = spans;
    const table = this.#table;
    let kept = 0;
    let above = -1;
    for (let row = 0; row < rows; ) {
      const job = kept++ * stride;
      if (job < row * stride) bounds.copyWithin(job, row * stride, (row + 1) * stride);
      lines[kept - 1] = lines[row++];
      // Statuses are listed in the order in which they first appear, among jobs and steps alike.
      for (const at of this.#statuses) table.columns[at >> 1].note(job + at, 0);
      if (!this.hasJobId(job)) continue;
      const isJob = this.#isJob(job, above);
      above = job;
      let steps = 0;
      // Only a job's first steps are folded here, so that their times add up in the file's order.
      for (; isJob && row < rows && this.#readStep(row * stride, job); row++, steps++) {
        if (this.toSpare > 0) {
          this.toSpare--;
          break;
        }
        addStep(this.#job, this.#step, steps === 0);
        this.#note(row * stride);
      }
      if (steps > 0) table.steps.add(table.count + kept - 1, steps, this.#job);
    }
    table.report.read += rows - kept;
    spans.rows = kept;
  }

  hasJobId(row: number): boolean {
    const to = bounds[row + this.#id + 1];
    return endOfJobId(bounds[row + this.#id], to) === to;
  }

  /** A spreadsheet saves step 12.0 as 12. With no user, only the name and the row above tell. */
  #isJob(row: number, above: number): boolean {
    for (const at of this.#users) {
      const first = bytes[bounds[row + at]];
      if (isEmpty(row + at) || first <= SPACE || first > LAST_VISIBLE) return false;
    }
    if (this.#users.length > 0) return true;
    for (const at of this.#names) {
      if (
        BUILT_IN_STEP.test(
          decoder.decode(bytes.subarray(bounds[row + at], bounds[row + at + 1])).trim(),
        )
      )
        return false;
    }
    return above >= 0 && !this.#startsWithId(row, above);
  }

  #startsWithId(row: number, job: number): boolean {
    const from = bounds[job + this.#id];
    const to = bounds[job + this.#id + 1];
    const shift = bounds[row + this.#id] - from;
    for (let at = from; at < to; at++) if (bytes[at] !== bytes[at + shift]) return false;
    return true;
  }

  /** Whether a row is a step of the job with nothing odd in it. If so, its usage has been read. */
  #readStep(row: number, job: number): boolean {
    const from = bounds[row + this.#id];
    const to = bounds[row + this.#id + 1];
    const point = from + bounds[job + this.#id + 1] - bounds[job + this.#id];
    const isOfJob = point < to && bytes[point] === POINT && this.#startsWithId(row, job);
    if (!isOfJob || !isStep(from, point, to)) return false;
    for (const at of this.#times) {
      const kind = kindAt(row + at);
      const isUnixTime = kind === 0 && values[0] >= EARLIEST_UNIX_TIME;
      if (kind !== DATE && kind !== EMPTY && !isUnixTime) return false;
    }
    for (const at of this.#durations) {
      const kind = kindAt(row + at);
      if (kind === DATE || kind === TEXT) return false;
    }
    for (const at of this.#statuses) if (!isLetter(bytes[bounds[row + at]])) return false;

    const peak = read(row, this.#peak, mebibytesIn);
    const step = this.#step;
    const listed = this.#listed;
    const list = row + this.#totals;
    if (this.#totals >= 0) readTotals(bounds[list], bounds[list + 1], listed);
    step.tasks = read(row, this.#tasks, countIn);
    let { tasks } = step;
    if (tasks === 0) {
      const isSingle = isBuiltInStep(point + 1, to) || read(row, this.#processors, countIn) === 1;
      tasks = isSingle ? 1 : NaN;
    }
    step.memory = listed.memory === 0 ? peak * tasks : listed.memory;
    const cpuTime = read(row, this.#cpuTime, secondsIn);
    step.cpuTime = cpuTime === 0 ? secondsIn(listed.cpuFrom, listed.cpuTo) : cpuTime;
    step.gpuUse = listed.gpuUse;
    step.outOfMemory = read(row, this.#state, isOutOfMemory);
    return !Number.isNaN(
      peak + step.memory + step.cpuTime + step.tasks + step.gpuUse + step.outOfMemory,
    );
  }

  #note(row: number): void {
    const { columns } = this.#table;
    for (const at of this.#statuses) columns[at >> 1].note(row + at, 1);
    for (const at of this.#undecided) {
      if (isEmpty(row + at)) continue;
      const column = columns[at >> 1];
      const code = column.note(row + at, 0);
      if (column.hasDates || column.hasClocks || (code >= 0 && !isNumber(column.texts[code])))
        this.#undecided = this.#undecided.filter((other) => other !== at);
    }
  }
}

function addStep(job: StepUsage, step: StepUsage, isFirst: boolean): void {
  job.cpuTime = (isFirst ? 0 : job.cpuTime) + step.cpuTime;
  if (isFirst || step.memory > job.memory) job.memory = step.memory;
  if (isFirst || step.tasks > job.tasks) job.tasks = step.tasks;
  if (isFirst || step.gpuUse > job.gpuUse) job.gpuUse = step.gpuUse;
  if (isFirst || step.outOfMemory) job.outOfMemory = step.outOfMemory;
}

const isEmpty = (at: number) => bounds[at] === bounds[at + 1];

const kindAt = (at: number) => readCell(bounds[at], bounds[at + 1], 0);

/** Zero if there is no such column. */
const read = (row: number, at: number, reader: typeof countIn) =>
  at < 0 ? 0 : reader(bounds[row + at], bounds[row + at + 1]);
