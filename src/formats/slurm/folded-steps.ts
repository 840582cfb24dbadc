import { type Block, NumberStore, shifted, valuesOf } from "../number-store";

/** For each row of a table, what its steps have used. */
export interface StepTotals {
  hasSteps: Uint8Array;
  /** Of the largest step, in MiB. */
  memory: Float64Array;
  cpuTime: Float64Array;
}

export type PackedSteps = Record<"rows" | "memory" | "cpuTime", Block> & { count: number };

/** What is left of the steps that were folded as they were read: their usage, by their jobs' rows. */
export class FoldedSteps {
  count = 0;
  readonly #rows = new NumberStore();
  readonly #memory = new NumberStore();
  readonly #cpuTime = new NumberStore();

  add(row: number, steps: number, memory: number, cpuTime: number): void {
    this.count += steps;
    this.#rows.push(row);
    this.#memory.push(memory);
    this.#cpuTime.push(cpuTime);
  }

  /** It leaves none. */
  pack(): PackedSteps {
    const { count } = this;
    this.count = 0;
    return {
      count,
      rows: this.#rows.take(),
      memory: this.#memory.take(),
      cpuTime: this.#cpuTime.take(),
    };
  }

  append({ count, rows, memory, cpuTime }: PackedSteps, rowsBefore: number): void {
    this.count += count;
    this.#rows.append(shifted(rows, rowsBefore));
    this.#memory.append(memory);
    this.#cpuTime.append(cpuTime);
  }

  /** It leaves only the count. */
  totals(rowCount: number): StepTotals {
    const [rows, memory, cpuTime] = [this.#rows, this.#memory, this.#cpuTime].map((store) =>
      valuesOf(store.take()),
    );
    const totals = {
      hasSteps: new Uint8Array(rowCount),
      memory: new Float64Array(rowCount),
      cpuTime: new Float64Array(rowCount),
    };
    for (let i = 0; i < rows.length; i++) {
      totals.hasSteps[rows[i]] = 1;
      totals.memory[rows[i]] = memory[i];
      totals.cpuTime[rows[i]] = cpuTime[i];
    }
    return totals;
  }
}
