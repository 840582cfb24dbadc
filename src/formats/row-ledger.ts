import type { RowTally } from "../trace/trace";

const LINES_KEPT = 20;

/** Counts rows by the reason that they did not become a job. */
export class RowLedger {
  readonly #tallies = new Map<string, RowTally>();

  add(reason: string, line: number): void {
    const tally = this.#tallies.get(reason) ?? { reason, count: 0, lines: [] };
    this.#tallies.set(reason, tally);
    tally.count++;
    if (tally.lines.length < LINES_KEPT) tally.lines.push(line);
  }

  get tallies(): RowTally[] {
    return Array.from(this.#tallies.values(), (tally) => ({
      ...tally,
      lines: tally.lines.toSorted((a, b) => a - b),
    }));
  }
}
