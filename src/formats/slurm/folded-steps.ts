import { type Block, NumberStore, shifted, valuesOf } from "../number-store";

/** What a job's steps have used: the sum of their CPU times, and the most of everything else. */
export const noUsage = () => ({
  /** In MiB. */
  memory: 0,
  cpuTime: 0,
  tasks: 0,
  /** In percent of one GPU, or −1 if no step lists it. */
  gpuUse: -1,
  /** 1 if a step was killed for that. */
  outOfMemory: 0,
});

export type StepUsage = ReturnType<typeof noUsage>;
type Measure = keyof StepUsage;

const MEASURES = Object.keys(noUsage()) as Measure[];
const byMeasure = <T>(make: (measure: Measure) => T) =>
  Object.fromEntries(MEASURES.map((each) => [each, make(each)])) as Record<Measure, T>;

export type PackedSteps = Record<"rows" | Measure, Block> & { count: number };

/** What is left of the steps that were folded as they were read: their usage, by their jobs' rows. */
export class FoldedSteps {
  count = 0;
  readonly #rows = new NumberStore();
  readonly #usage = byMeasure(() => new NumberStore());

  add(row: number, steps: number, usage: StepUsage): void {
    const stores = this.#usage;
    this.count += steps;
    this.#rows.push(row);
    stores.memory.push(usage.memory);
    stores.cpuTime.push(usage.cpuTime);
    stores.tasks.push(usage.tasks);
    stores.gpuUse.push(usage.gpuUse);
    stores.outOfMemory.push(usage.outOfMemory);
  }

  /** It leaves none. */
  pack(): PackedSteps {
    const { count } = this;
    this.count = 0;
    return { count, rows: this.#rows.take(), ...byMeasure((each) => this.#usage[each].take()) };
  }

  append(packed: PackedSteps, rowsBefore: number): void {
    this.count += packed.count;
    this.#rows.append(shifted(packed.rows, rowsBefore));
    for (const each of MEASURES) this.#usage[each].append(packed[each]);
  }

  /** Whether each of a table's rows has such steps. */
  marks(rowCount: number): Uint8Array {
    const marks = new Uint8Array(rowCount);
    for (const row of this.#rows.into(new Int32Array(this.#rows.length))) marks[row] = 1;
    return marks;
  }

  /** One measure for each of a table's rows. It can be taken only once. */
  take(measure: Measure, rowCount: number): Float64Array {
    const rows = this.#rows.into(new Int32Array(this.#rows.length));
    const values = valuesOf(this.#usage[measure].take());
    const all = new Float64Array(rowCount).fill(noUsage()[measure]);
    for (let i = 0; i < rows.length; i++) all[rows[i]] = values[i];
    return all;
  }
}
