import { range } from "d3-array";
import type { Clock } from "../../math/calendar";
import { rowsInMask } from "../../math/mask";
import { mapped } from "../../math/numbers";
import { gather } from "../../math/order";
import { type Column, pickRows } from "../../trace/columns";
import { didYouMean, InputError } from "../../trace/errors";
import { timeKept } from "../../trace/expression/kept-time";
import { FIELDS, isField } from "../../trace/fields";
import { DERIVED, type Jobs } from "../../trace/jobs";
import type { JobData } from "../../trace/trace";
import type { Batches, Input } from "../input";
import { OpeningError } from "../limits";
import { measuresCpuTime, type Part } from "../part";
import { LINES_KEPT, type Report } from "../report";
import type { ImportSettings } from "../settings";
import { isDetail } from "../table/detail-names";
import { freeKey } from "../table/names";
import { Attempts } from "./attempts";
import { ALWAYS_KEPT, DIGEST, picked } from "./kept-columns";
import { Outline } from "./outline";
import { type Definition, RARE_COLUMNS, SliceRules } from "./rules";
import { SlicedFile } from "./sliced-file";

interface Context {
  define?: Definition[];
  alsoKept?: string[];
  canReadAgain: boolean;
}

/**
 * Keeps some jobs and some columns of a log. Each batch of rows is cut down as it is read, to the
 * rows that may be in the slice. Once repeats are folded, the rules are applied again, and exactly.
 */
export class Slice {
  readonly #rules: SliceRules;
  readonly #settings: ImportSettings;
  readonly #kept?: Set<string>;
  readonly #canReadAgain: boolean;
  readonly #attempts = new Attempts();
  readonly #samples = new WeakMap<Part, Part>();
  /** The names that the files' columns have or would have, even if no job has a value in them. */
  readonly #names = new Set<string>();
  #outline = new Outline();
  /** The first file's, until that of the whole log is known. */
  #clock: Partial<Clock> = {};
  #isFirstReading = true;
  #hasUnreadColumns = false;
  #isInDoubt = false;

  /** Undefined if everything is kept. */
  static of(settings: ImportSettings, context: Context) {
    const { slice = [], keep = [] } = settings;
    return slice.length + keep.length > 0 ? new Slice(settings, context) : undefined;
  }

  private constructor(
    settings: ImportSettings,
    { define = [], alsoKept = [], canReadAgain }: Context,
  ) {
    const { slice = [], keep = [] } = settings;
    this.#rules = new SliceRules(slice, define);
    this.#settings = settings;
    this.#canReadAgain = canReadAgain;
    if (keep.length > 0)
      this.#kept = new Set([...ALWAYS_KEPT, ...keep, ...alsoKept, ...this.#rules.names]);
    // A job's name stands in for its executable.
    if (this.#kept?.has("executable")) this.#kept.add("name");
    for (const [name, { needs }] of Object.entries(DERIVED))
      if (needs && this.#kept?.has(name)) this.#kept.add(needs);
    if (this.#kept?.has("memoryEfficiency")) this.#kept.add("requestedMemory");
  }

  get #reason(): string {
    return `not in the slice ${this.#rules.expressions.join(" and ")}`;
  }

  /** Reads a file, and keeps of it what may be in the slice. */
  async read(input: Input, read: (input: Input) => Promise<Part>): Promise<Part> {
    const file = new SlicedFile(input, (batch, isLast) => {
      const part = this.#cutDown(batch);
      // A mistyped name should not have to wait for a large file.
      if (!isLast) this.#checkKept(batch);
      return part;
    });
    async function* chunks() {
      for await (const chunk of input.chunks) {
        yield chunk;
        await file.drain();
      }
    }
    const batches = { ...this.#forIndexedFile(input.report), add: file.add, drain: file.drain };
    const { part, sample } = await file.finish(read({ ...input, chunks: chunks(), batches }));
    if (sample) this.#samples.set(part, sample);
    return part;
  }

  /** Some rows of the whole file that a part is a slice of. */
  sampleOf(part: Part): Part | undefined {
    return this.#samples.get(part);
  }

  requireOneLog(logs: Part[][]): void {
    if (logs.filter(([{ kind }]) => kind === "jobs").length > 1)
      throw new InputError("is one of several different logs. Open a slice of one log at a time.");
  }

  /** The slice itself, from the jobs of the parts. `placeOf` says where a job was read. */
  finish(
    data: JobData,
    parts: Part[],
    placeOf: (job: number) => { report: Report; line: number },
  ): JobData {
    const { clock } = data;
    const wasCutDown = parts.every((part) => this.#samples.has(part));
    const hasOtherClock =
      clock.origin !== (this.#clock.origin ?? null) || clock.zone !== (this.#clock.zone ?? "UTC");
    const hasRepeats = parts.some(({ report }) =>
      report.folded.tallies.some(({ reason }) => reason.startsWith("exact repeat")),
    );
    const hasRules = this.#rules.expressions.length > 0;
    this.#isInDoubt =
      wasCutDown &&
      ((hasRules && (this.#attempts.areLate || hasOtherClock)) ||
        (this.#hasUnreadColumns && hasRepeats));
    this.#clock = clock;
    if (this.#isInDoubt && !this.#canReadAgain) {
      throw new InputError(
        "has rows of one job, or parts of one log, in an order that takes a second reading to slice. Open it as a file, and not from a pipe.",
      );
    }

    this.#checkKept(data);
    const cover = wasCutDown ? this.#outline.cover(data) : undefined;
    const jobs = this.#rules.jobsOf({ ...data, cover }, [...this.#names]);
    const mask = this.#rules.matching(jobs);
    for (let job = 0; job < mask.length; job++) {
      const place = mask[job] ? undefined : placeOf(job);
      place?.report.leftOut.add(this.#reason, place.line);
    }
    const rows = rowsInMask(mask).slice();
    if (rows.length === 0)
      throw new InputError(
        `has no job for which ${this.#rules.expressions.join(" and ")}. Loosen that.`,
      );
    const columns = Object.entries(data.columns).flatMap(([name, column]) =>
      name === DIGEST || !this.#needs(name)
        ? []
        : [[name, rows.length < data.count ? pickRows(column, rows) : column]],
    );
    return {
      ...data,
      count: rows.length,
      columns: Object.fromEntries(columns),
      cover: timeKept(this.#rules.expressions, jobs),
      ...(hasRules && { slice: this.#rules.expressions }),
    };
  }

  /** Whether the files must be read once more, with what the first reading has shown. */
  startAgain(): boolean {
    this.#attempts.startAgain();
    this.#outline = new Outline();
    this.#isFirstReading = this.#hasUnreadColumns = false;
    return this.#isInDoubt && this.#canReadAgain;
  }

  #needs(name: string): boolean {
    return this.#kept?.has(name) ?? true;
  }

  #checkKept({ columns }: Pick<JobData, "columns">): void {
    const names = [...new Set([...Object.keys(columns), ...this.#names])].filter(
      (name) => name !== DIGEST,
    );
    const known = [...names, ...Object.keys(FIELDS), ...Object.keys(DERIVED), ...RARE_COLUMNS];
    const unknown = this.#settings.keep?.find((name) => !known.includes(name));
    if (unknown === undefined) return;
    throw new OpeningError(
      `has no column ${unknown} to keep. ${didYouMean(unknown, known)}Its columns are ${names.join(", ")}.`,
    );
  }

  /** A part's jobs on the log's clock, and how far that moves their times. */
  #onClock(part: Part): { jobs: Jobs; shift: number } {
    const origin = this.#clock.origin ?? part.origin;
    const zone = this.#settings.zone ?? this.#clock.zone ?? part.zone;
    this.#clock = { origin, zone };
    const shift = part.origin === null ? 0 : part.origin - (origin ?? 0);
    const moved = (column: Column) =>
      shift && column.kind === "number" && column.unit === "time"
        ? { ...column, values: mapped(column.values, (time) => time + shift) }
        : column;
    const entries = Object.entries(part.columns).filter(
      ([name]) => name !== "cpuTime" || measuresCpuTime(part),
    );
    for (const name of Object.keys(part.columns)) this.#names.add(name);
    const sources = Object.entries(part.preview?.columns ?? {}).flatMap(([field, name]) =>
      isDetail(field) ? [] : name,
    );
    const unseen = (part.preview?.names ?? []).filter((name) => !sources.includes(name));
    const others = unseen
      .map((name) => freeKey(name, {}))
      .filter((name) => !isField(name) || isDetail(name));
    for (const name of others) this.#names.add(name);
    const data = {
      count: part.lines.length,
      columns: Object.fromEntries(entries.map(([name, column]) => [name, moved(column)])),
      clock: { origin, zone: zone ?? "UTC" },
      machineSize: null,
      opensAt: part.opensAt,
    };
    return { jobs: this.#rules.jobsOf(data, [...this.#names]), shift };
  }

  #cutDown(batch: Part): Part {
    const { jobs } = this.#onClock(batch);
    this.#outline.add(jobs);
    const mask = this.#rules.matching(jobs);
    if (!batch.isSortedAndUnique && this.#rules.expressions.length > 0)
      this.#attempts.keep(jobs, mask, Boolean(batch.log?.exportsOverlap));
    const rows = rowsInMask(mask).slice();
    const lines = [];
    for (let job = 0; job < mask.length && lines.length < LINES_KEPT; job++)
      if (!mask[job]) lines.push(batch.lines[job]);
    if (lines.length > 0)
      batch.report.leftOut.append([
        { reason: this.#reason, count: mask.length - rows.length, lines },
      ]);
    const columns = picked(batch.columns, rows, (name) => this.#needs(name));
    return { ...batch, columns, lines: gather(batch.lines, rows) };
  }

  #forIndexedFile(report: Report): Omit<Batches, "add" | "drain"> {
    let shift = 0;
    return {
      needs: (name) => !this.#isFirstReading || this.#needs(name),
      noteUnreadColumn: (name) => {
        this.#hasUnreadColumns = true;
        this.#names.add(name);
      },
      conditions: (sample) => {
        const placed = this.#onClock(sample);
        shift = placed.shift;
        return this.#rules
          .conditions(placed.jobs)
          .map((each) =>
            each.field === "submit" ? { ...each, value: Number(each.value) - shift } : each,
          );
      },
      skip: ({ first, count, from, to }) => {
        const lines = range(first, first + Math.min(count, LINES_KEPT));
        report.append(
          { read: count, folded: [], leftOut: [{ reason: this.#reason, count, lines }] },
          0,
        );
        this.#outline.addEvenly(count, from + shift, to + shift);
      },
    };
  }
}
