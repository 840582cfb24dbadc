import { CARRIAGE_RETURN, endsLine, LINE_FEED } from "./ascii";
import type { Input } from "./input";
import { type Limits, noRecordsError, tooLongError } from "./limits";
import { type Chunks, inPieces, joined } from "./streams";

/** Far below the limit on a line, so that a line over it always spans pieces. */
const PIECE_BYTES = 2 ** 18;

/** Where skimming stops, this much is read line by line before it is tried again. */
const UNSKIMMED_BYTES = 1024;

/** Cuts a stream into blocks that each end with a whole line end, which a scanner can rely on. */
export async function* wholeLines({ chunks, limits }: Input): Chunks {
  let open: Uint8Array[] = [];
  let openBytes = 0;
  const close = (end: Uint8Array) => {
    const line = joined([...open, end]);
    [open, openBytes] = [[], 0];
    return line;
  };
  let endedInReturn = false;
  for await (const whole of inPieces(chunks, PIECE_BYTES)) {
    const piece: Uint8Array = whole.subarray(+(endedInReturn && whole[0] === LINE_FEED));
    endedInReturn = piece.at(-1) === CARRIAGE_RETURN;
    const first = piece.findIndex(endsLine);
    if (openBytes + (first < 0 ? piece.length : first) > limits.lineBytes) {
      throw tooLongError("line", limits);
    }
    const end = first < 0 ? 0 : piece.findLastIndex(endsLine) + 1;
    if (end > 0) {
      const isPair = piece[first] === CARRIAGE_RETURN && piece[first + 1] === LINE_FEED;
      // Only the line that spans pieces is copied.
      const start = openBytes > 0 ? first + 1 + +isPair : 0;
      if (start > 0) yield close(piece.subarray(0, start));
      if (end > start) yield piece.subarray(start, end);
    }
    if (end < piece.length) open.push(piece.subarray(end));
    openBytes += piece.length - end;
  }
  if (openBytes > 0) yield close(Uint8Array.of(LINE_FEED));
}

/** Refuses a file in which the reader's count of good `records` has stood still for too long. */
export class Progress {
  readonly #limits: Limits;
  readonly #records: () => number;
  #last = 0;
  #bytesWithoutRecord = 0;

  constructor(limits: Limits, records: () => number) {
    this.#limits = limits;
    this.#records = records;
  }

  advance(bytes: number): void {
    const records = this.#records();
    this.#bytesWithoutRecord = records === this.#last ? this.#bytesWithoutRecord + bytes : 0;
    this.#last = records;
    if (this.#bytesWithoutRecord >= this.#limits.bytesWithoutRecord)
      throw noRecordsError(this.#limits);
  }
}

/** A byte of a block that starts a line, and the number of the line before it. */
export interface Place {
  at: number;
  line: number;
}

interface LineTaker {
  add(text: string, line: number): void;
  /** A fast path, which reads as many lines as it can and moves the place past them. */
  skim?(block: Uint8Array, place: Place): void;
}

const decoder = new TextDecoder();

/** Hands over each line of a block with its number, except for those that are skimmed. */
export function splitLines(block: Uint8Array, place: Place, taker: LineTaker): void {
  for (place.at = 0; place.at < block.length; ) {
    taker.skim?.(block, place);
    const end =
      (taker.skim && block.indexOf(LINE_FEED, place.at + UNSKIMMED_BYTES) + 1) || block.length;
    const text = decoder.decode(block.subarray(place.at, end));
    const lines = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
    for (let i = 0; i < lines.length - 1; i++) taker.add(lines[i], ++place.line);
    place.at = end;
  }
}

/** Calls `add` with each line and its number, for as long as the count of good `records` moves. */
export async function eachLine(
  input: Input,
  records: () => number,
  add: LineTaker["add"],
): Promise<void> {
  const progress = new Progress(input.limits, records);
  const place = { at: 0, line: 0 };
  for await (const block of wholeLines(input)) {
    splitLines(block, place, { add });
    progress.advance(block.length);
  }
}
