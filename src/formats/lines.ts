import { InputError } from "../trace/errors";
import type { Chunks } from "./format";
import { inMebibytes, type Limits } from "./limits";

export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;
/** Far below the limit on a line, so that a line over it always spans pieces. */
const PIECE_BYTES = 2 ** 18;

const endsLine = (byte: number) => byte === LINE_FEED || byte === CARRIAGE_RETURN;

/** Cuts a stream into blocks that each end with a line end, which a scanner can rely on. */
export async function* wholeLines(chunks: Chunks, limits: Limits): Chunks {
  let open: Uint8Array[] = [];
  let openBytes = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const piece = chunk.subarray(at, at + PIECE_BYTES);
      const first = piece.findIndex(endsLine);
      if (openBytes + (first < 0 ? piece.length : first) > limits.lineBytes) {
        throw new InputError(
          `has a line longer than the limit of ${inMebibytes(limits.lineBytes)}. Check that it is a log with one job a line.`,
        );
      }
      const end = first < 0 ? 0 : piece.findLastIndex(endsLine) + 1;
      if (end > 0) {
        yield join([...open, piece.subarray(0, end)], openBytes + end);
        [open, openBytes] = [[], 0];
      }
      open.push(piece.subarray(end));
      openBytes += piece.length - end;
    }
  }
  if (openBytes > 0) yield join([...open, Uint8Array.of(LINE_FEED)], openBytes + 1);
}

function join(parts: Uint8Array[], length: number): Uint8Array {
  const joined = new Uint8Array(length);
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
