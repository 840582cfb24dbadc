import { allIndices, gather } from "../../math/order";
import { InputError } from "../../trace/errors";
import { concatenate, rowCount } from "../assemble/concatenate";
import type { Input } from "../input";
import { bytesOf, checkBytes, checkCount } from "../limits";
import { measuresCpuTime, NoJobsError, type Part } from "../part";
import { picked } from "./kept-columns";

/** Whether files are of one log is judged by this many rows from each end of each. */
const SAMPLED_ROWS = 1000;
const SAMPLED_COLUMNS = ["id", "submit", "wait", "runtime", "user", "queue", "partition"];
/** Each batch has its own lists of texts, until this many are joined. */
const MAX_BATCHES_APART = 32;

/** Only these can be cut down before all the files are read. */
export const isPlainLog = ({ kind, log, supplement }: Part) =>
  kind === "jobs" && !log?.join && !supplement;

/** Takes one file's batches in turn, and holds what `cutDown` leaves of each. */
export class SlicedFile {
  readonly #input: Pick<Input, "report" | "limits">;
  readonly #cutDown: (batch: Part, isLast: boolean) => Part;
  readonly #waiting: (() => Part | Promise<Part>)[] = [];
  #kept: Part[] = [];
  /** Of the first batch, and of the latest other one. */
  readonly #samples: Part[] = [];
  #bytes = 0;
  #measuresCpuTime = false;

  constructor(input: Input, cutDown: (batch: Part, isLast: boolean) => Part) {
    this.#input = input;
    this.#cutDown = cutDown;
  }

  readonly add = (make: () => Part | Promise<Part>): void => {
    this.#waiting.push(make);
  };

  readonly drain = async (): Promise<void> => {
    for (const make of this.#waiting.splice(0)) {
      const batch = await unlessEmpty(make);
      if (batch) this.#take(batch, false);
      this.#input.report.batch++;
    }
  };

  /** `reading` gives the last batch. A file of another kind stays whole, and has no sample. */
  async finish(reading: Promise<Part>): Promise<{ part: Part; sample?: Part }> {
    const last = await unlessEmpty(() => reading);
    if (this.#kept.length === 0 && !(last && isPlainLog(last))) return { part: await reading };
    if (last) this.#take(last, true);
    const part = { ...joined(this.#kept), measuresCpuTime: this.#measuresCpuTime };
    return { part, sample: { ...joined(this.#samples), log: part.log } };
  }

  #take(batch: Part, isLast: boolean): void {
    if (!isPlainLog(batch))
      throw new InputError("is too long to be sliced in its format. Split it first.");
    // A later batch of SWF may look dated where the first did not.
    const { origin } = this.#kept[0] ?? batch;
    this.#measuresCpuTime ||= measuresCpuTime(batch);
    this.#samples.splice(1, 1, sampleOf(batch, this.#samples.length === 0));
    const part = this.#cutDown(
      { ...batch, origin, measuresCpuTime: this.#measuresCpuTime },
      isLast,
    );
    this.#bytes += bytesOf(part.columns);
    if (this.#kept.push(part) === MAX_BATCHES_APART) {
      this.#kept = [joined(this.#kept)];
      this.#bytes = bytesOf(this.#kept[0].columns);
    }
    checkCount(rowCount(this.#kept), this.#input.limits);
    checkBytes(this.#bytes, this.#input.limits);
  }
}

async function unlessEmpty(make: () => Part | Promise<Part>): Promise<Part | undefined> {
  try {
    return await make();
  } catch (error) {
    if (error instanceof NoJobsError) return undefined;
    throw error;
  }
}

/** The batches of one file as one part. */
function joined(batches: Part[]): Part {
  const [first] = batches;
  if (batches.length === 1) return first;
  const lines = new Float64Array(rowCount(batches));
  batches.reduce((at, batch) => {
    lines.set(batch.lines, at);
    return at + batch.lines.length;
  }, 0);
  const machines = [...new Set(batches.flatMap(({ log }) => log?.machines ?? []))];
  return {
    ...first,
    columns: concatenate(batches, first.origin),
    lines,
    isSortedAndUnique: false,
    log: first.log && { ...first.log, machines },
  };
}

function sampleOf(batch: Part, isFirst: boolean): Part {
  const all = allIndices(batch.lines.length);
  const head = isFirst ? all.subarray(0, SAMPLED_ROWS) : [];
  const rows = Uint32Array.from([...head, ...all.subarray(head.length).subarray(-SAMPLED_ROWS)]);
  const sampled = Object.entries(batch.columns).filter(([name]) => SAMPLED_COLUMNS.includes(name));
  const columns = picked(Object.fromEntries(sampled), rows, () => true);
  return { ...batch, columns, lines: gather(batch.lines, rows) };
}
