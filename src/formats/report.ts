import type { Fact, RowAccount, RowTally } from "../trace/trace";

const LINES_KEPT = 10;
const EXAMPLE_LENGTH = 160;

/** Costly to make, so it is asked for only once for each reason. */
type Example = () => string;

/** Counts rows by the reason that they did not become a job. */
export class RowLedger {
  readonly #tallies = new Map<string, RowTally>();

  add(reason: string, line: number, example?: Example): void {
    let tally = this.#tallies.get(reason);
    if (!tally) {
      tally = { reason, count: 0, lines: [], example: example?.().slice(0, EXAMPLE_LENGTH) };
      this.#tallies.set(reason, tally);
    }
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

/** What happened in reading one file. */
export class Report {
  /**
   * The number of records read, whatever became of them. Blank lines, comments and headers do not
   * count.
   */
  read = 0;
  numbered: RowAccount["numbered"] = "line";
  readonly folded = new RowLedger();
  readonly leftOut = new RowLedger();
  readonly warnings: string[] = [];
  facts: Fact[] = [];
  credit: string | null = null;
  synthetic = false;

  /** As in "line 7: no submission time". */
  get firstDropped(): string | undefined {
    const [first] = [...this.leftOut.tallies, ...this.folded.tallies];
    return first && `${this.numbered} ${first.lines[0]}: ${first.reason}`;
  }
}
