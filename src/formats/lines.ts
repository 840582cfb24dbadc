import { CARRIAGE_RETURN, endsLine, LINE_FEED } from "./ascii";
import type { Input } from "./input";
import { type Limits, noRecordsError, tooLongError } from "./limits";
import { type Chunks, inPieces, joined } from "./streams";

/** Far below the limit on a line, so that a line over it always spans pieces. */
const PIECE_BYTES = 2 ** 18;

/** Where skimming stops, this much is read line by line before it is tried again. */
const UNSKIMMED_BYTES = 1024;

/** Cuts a stream into blocks that each end with a line end, which a scanner can rely on. */
async function* wholeLines(chunks: Chunks, limits: Limits): Chunks {
  let open: Uint8Array[] = [];
  let openBytes = 0;
  for await (const piece of inPieces(chunks, PIECE_BYTES)) {
    const first = piece.findIndex(endsLine);
    if (openBytes + (first < 0 ? piece.length : first) > limits.lineBytes) {
      throw tooLongError("line", limits);
    }
    const end = first < 0 ? 0 : piece.findLastIndex(endsLine) + 1;
    if (end > 0) {
      // Only the line that spans pieces is copied.
      yield joined([...open, piece.subarray(0, first + 1)]);
      if (end > first + 1) yield piece.subarray(first + 1, end);
      [open, openBytes] = [[], 0];
    }
    open.push(piece.subarray(end));
    openBytes += piece.length - end;
  }
  if (openBytes > 0) yield joined([...open, Uint8Array.of(LINE_FEED)]);
}

/** Blocks of whole lines, for as long as the reader's count of good `records` keeps growing. */
export async function* lineBlocks({ chunks, limits }: Input, records: () => number): Chunks {
  let bytesWithoutRecord = 0;
  for await (const block of wholeLines(chunks, limits)) {
    const before = records();
    yield block;
    bytesWithoutRecord = records() > before ? 0 : bytesWithoutRecord + block.length;
    if (bytesWithoutRecord >= limits.bytesWithoutRecord) throw noRecordsError(limits);
  }
}

/** A byte of a block that starts a line, and the number of the line before it. */
export interface Place {
  at: number;
  line: number;
}

/** Calls `take` with each line and its number, except for the lines that the fast path `skim` reads. */
export async function eachLine(
  input: Input,
  records: () => number,
  take: (text: string, line: number) => void,
  skim?: (block: Uint8Array, place: Place) => void,
): Promise<void> {
  const decoder = new TextDecoder();
  const place = { at: 0, line: 0 };
  let lastByte = 0;
  for await (const block of lineBlocks(input, records)) {
    const finishesLineEnd = lastByte === CARRIAGE_RETURN && block[0] === LINE_FEED;
    lastByte = block[block.length - 1];
    for (place.at = +finishesLineEnd; place.at < block.length; ) {
      skim?.(block, place);
      const end =
        (skim && block.indexOf(LINE_FEED, place.at + UNSKIMMED_BYTES) + 1) || block.length;
      const text = decoder.decode(block.subarray(place.at, end));
      const lines = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
      for (let i = 0; i < lines.length - 1; i++) take(lines[i], ++place.line);
      place.at = end;
    }
  }
}
