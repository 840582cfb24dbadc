import { sum } from "d3-array";
import type { Fact, RowAccount, RowTally } from "../trace/trace";

export const LINES_KEPT = 10;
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

  /** Adds the tallies of later rows, whose lines count from a given one. */
  append(tallies: RowTally[], linesBefore = 0): void {
    for (const { reason, count, lines, example } of tallies) {
      const tally = this.#tallies.get(reason) ?? { reason, count: 0, lines: [], example };
      this.#tallies.set(reason, tally);
      tally.count += count;
      for (const line of lines.slice(0, LINES_KEPT - tally.lines.length))
        tally.lines.push(linesBefore + line);
    }
  }

  get tallies(): RowTally[] {
    return Array.from(this.#tallies.values(), (tally) => ({
      ...tally,
      lines: tally.lines.toSorted((a, b) => a - b),
    }));
  }
}

export type Account = Pick<RowAccount, "read" | "folded" | "leftOut">;

/** A report on its way from another thread. */
export type PackedReport = Pick<
  Report,
  "numbered" | "warnings" | "facts" | "credit" | "synthetic" | "account"
>;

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
  /** The number of the batch that is being made into jobs. */
  batch = 0;
  readonly #counted = new Map<
    string,
    { place: number; counts: number[]; describe(count: number): string }
  >();

  get account(): Account {
    return { read: this.read, folded: this.folded.tallies, leftOut: this.leftOut.tallies };
  }

  get packed(): PackedReport {
    const { numbered, warnings, facts, credit, synthetic, account } = this;
    return { numbered, warnings, facts, credit, synthetic, account };
  }

  static of({ account, ...rest }: PackedReport): Report {
    const report = Object.assign(new Report(), rest);
    report.append(account, 0);
    return report;
  }

  /** Warns of a number of jobs or cells. Where a file is read in batches, their numbers add up. */
  warnOf(count: number, topic: string, describe: (count: number) => string): void {
    if (count === 0) return;
    const warning = this.#counted.get(topic) ?? {
      place: this.warnings.length,
      counts: [],
      describe,
    };
    this.#counted.set(topic, warning);
    warning.counts[this.batch] = count;
    this.warnings[warning.place] = warning.describe(sum(warning.counts));
  }

  /** Adds the account of later rows, whose lines count from a given one. */
  append({ read, folded, leftOut }: Account, linesBefore: number): void {
    this.read += read;
    this.folded.append(folded, linesBefore);
    this.leftOut.append(leftOut, linesBefore);
  }

  /** As in "line 7: no submission time". */
  get firstDropped(): string | undefined {
    const [first] = [...this.leftOut.tallies, ...this.folded.tallies];
    return first && `${this.numbered} ${first.lines[0]}: ${first.reason}`;
  }
}
