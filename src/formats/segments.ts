import { nextTurn } from "../math/turns";
import { InputError } from "../trace/errors";
import type { Input } from "./input";
import { checkCount } from "./limits";
import { type Place, Progress, wholeLines } from "./lines";
import type { Account } from "./report";
import { InOrder, type Scanners } from "./scanners";

// A long text file is cut into segments of whole lines. Any thread scans a segment as if no row were
// under way at its start. The file's reader then takes the results in order, and where that guess
// was wrong it reads the segment itself. So nothing depends on where the cuts fall.

/** How many bytes it takes to tell from its density that a file is far over the limit. */
const JUDGED_BYTES = 2 ** 25;

/** What became of the bytes `from` up to `to` of a segment. Its line numbers count from there. */
export interface Scanned<Rows> {
  from: number;
  to: number;
  lines: number;
  account: Account;
  rows: Rows;
}

export interface SegmentReader<Plan, Rows> {
  /** Its `line` is the last one read. */
  readonly place: Place;
  /** How many rows it holds. */
  readonly count: number;
  /** What `scan` needs to know of the file, once that is known. It must be plain data. */
  readonly plan: Plan | undefined;
  /** Reads the next lines itself. */
  read(block: Uint8Array): void;
  /** `scan-service.ts` lists it for other threads. Undefined leaves the whole segment to `read`. */
  scan(plan: Plan, segment: Uint8Array): Scanned<Rows> | undefined;
  /** Takes the next rows as they were scanned, unless a row is under way. */
  append(rows: Rows): boolean;
}

export interface Segment<Rows> {
  bytes: Uint8Array<ArrayBuffer>;
  scanned?: Scanned<Rows>;
}

/** Reads a file of lines, on several threads if it is long enough to pay for them. */
export async function readSegments<Plan, Rows>(
  input: Input,
  reader: SegmentReader<Plan, Rows>,
): Promise<void> {
  const { limits, scanners, report } = input;
  const size = input.stored?.size;
  const progress = new Progress(limits, () => reader.count);
  let [bytesSeen, bytesRead] = [0, 0];
  const advance = (bytes: number) => {
    progress.advance(bytes);
    bytesRead += bytes;
    if (size && !input.batches && bytesRead >= JUDGED_BYTES)
      checkCount((reader.count * size) / bytesRead / 2, limits);
  };
  let queue: SegmentQueue<Plan, Rows> | undefined;
  try {
    for await (const block of wholeLines(input)) {
      bytesSeen += block.length;
      if (!queue && scanners?.areWorthIt(bytesSeen, size) && reader.plan)
        queue = new SegmentQueue(scanners, reader.plan, reader.scan, take);
      if (queue) await queue.add(block);
      else {
        reader.read(block);
        advance(block.length);
      }
    }
  } finally {
    // A fault in the lines before comes first.
    await queue?.finish();
  }

  function take({ bytes, scanned }: Segment<Rows>): void {
    reader.read(bytes.subarray(0, scanned?.from));
    if (scanned) {
      const isTaken = reader.append(scanned.rows);
      if (isTaken) {
        report.append(scanned.account, reader.place.line);
        reader.place.line += scanned.lines;
      }
      reader.read(bytes.subarray(isTaken ? scanned.to : scanned.from));
    }
    advance(bytes.length);
  }
}

/** A segment that cannot be scanned is left to the file's reader, whose message has the right line. */
export function scanSegment<Plan, Rows>(
  scan: SegmentReader<Plan, Rows>["scan"],
  plan: Plan,
  bytes: Segment<Rows>["bytes"],
): Segment<Rows> {
  try {
    return { bytes, scanned: scan(plan, bytes) };
  } catch (error) {
    if (error instanceof InputError) return { bytes };
    throw error;
  }
}

/** Gathers blocks into segments, has them scanned, and hands them on in their order. */
class SegmentQueue<Plan, Rows> {
  readonly #scanners: Scanners;
  readonly #plan: Plan;
  readonly #scan: SegmentReader<Plan, Rows>["scan"];
  readonly #queue: InOrder<Segment<Rows>>;
  readonly #spare: ArrayBuffer[] = [];
  #open = new Uint8Array(0);
  #filled = 0;

  constructor(
    scanners: Scanners,
    plan: Plan,
    scan: SegmentReader<Plan, Rows>["scan"],
    take: (segment: Segment<Rows>) => void,
  ) {
    this.#scanners = scanners;
    this.#plan = plan;
    this.#scan = scan;
    this.#queue = new InOrder((segment) => {
      take(segment);
      this.#spare.push(segment.bytes.buffer);
    });
    scanners.startAnother();
  }

  async add(block: Uint8Array): Promise<void> {
    if (this.#filled + block.length > this.#open.length) {
      // A stream that keeps up never lets the threads' answers in, so they would seem busy.
      await nextTurn();
      this.#send();
      await this.#queue.takeDownTo(this.#scanners.mostWaiting);
      const { segmentBytes } = this.#scanners;
      const spare = block.length <= segmentBytes ? this.#spare.pop() : undefined;
      this.#open = new Uint8Array(spare ?? new ArrayBuffer(Math.max(segmentBytes, block.length)));
    }
    this.#open.set(block, this.#filled);
    this.#filled += block.length;
  }

  async finish(): Promise<void> {
    this.#send();
    await this.#queue.takeDownTo(0);
  }

  /** To another thread if one is free, and otherwise this one scans it. */
  #send(): void {
    if (this.#filled === 0) return;
    const bytes = this.#open.subarray(0, this.#filled);
    this.#filled = 0;
    const sent = this.#scanners.scan<Segment<Rows>>(this.#plan, bytes);
    this.#queue.add(sent ?? scanSegment(this.#scan, this.#plan, bytes));
  }
}
