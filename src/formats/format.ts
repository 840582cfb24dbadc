import type { Jobs } from "../trace/jobs";
import type { Trace, TraceInfo } from "../trace/trace";
import type { Limits } from "./limits";

export type Chunks = AsyncIterable<Uint8Array>;

export interface Reader {
  /** Judges by the first bytes of the content, never by the file's name. */
  recognises(head: Uint8Array): boolean;
  /** An InputError from here continues a sentence that starts with the file's name. */
  read(chunks: Chunks, name: string, limits: Limits): Promise<Trace>;
}

/** Gives the text in pieces, so that a large trace is never one string. */
export type Writer = (jobs: Jobs, info: TraceInfo) => Iterable<string>;

const ROWS_A_PIECE = 10_000;

/** The row numbers below `count`, a piece at a time. */
export function* rowsInPieces(count: number): Iterable<number[]> {
  for (let first = 0; first < count; first += ROWS_A_PIECE) {
    yield Array.from({ length: Math.min(ROWS_A_PIECE, count - first) }, (_, i) => first + i);
  }
}
