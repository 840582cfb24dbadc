import { InputError } from "../trace/errors";
import { inMebibytes, LIMITS, type Limits } from "./limits";

export type Chunks = AsyncIterable<Uint8Array>;

/** A file that can be read again, and at any place, unlike a pipe. */
export interface Stored {
  size: number;
  read(from: number, to: number): Promise<ArrayBuffer>;
}

export const storedBlob = (blob: Blob): Stored => ({
  size: blob.size,
  read: (from, to) => blob.slice(from, to).arrayBuffer(),
});

/** Safari cannot iterate over a stream. */
export async function* chunksOf<T = Uint8Array>(stream: ReadableStream<T>): AsyncIterable<T> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

export function streamOf(chunks: Chunks): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
}

/** Yields plain Uint8Arrays even where Node gives Buffers, since a loop that sees both is slower. */
export async function* inPieces(chunks: Chunks, bytes: number): Chunks {
  for await (const { buffer, byteOffset, length } of chunks) {
    const chunk = new Uint8Array(buffer, byteOffset, length);
    for (let at = 0; at < chunk.length; at += bytes) yield chunk.subarray(at, at + bytes);
  }
}

/** For the formats that keep their index at the end. */
export async function collect(chunks: Chunks, { loadedBytes }: Limits = LIMITS): Promise<Blob> {
  const parts: Blob[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > loadedBytes) {
      throw new InputError(
        `must be loaded whole, and is over the limit of ${inMebibytes(loadedBytes)} for that. Unpack it first, and open the files themselves.`,
      );
    }
    parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  }
  return new Blob(parts);
}

export function joined(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** The first bytes, and the stream with them put back. */
export async function peek(iterator: AsyncIterator<Uint8Array>, bytes: number) {
  const seen: Uint8Array[] = [];
  for (let length = 0; length < bytes; ) {
    const next = await iterator.next();
    if (next.done) break;
    seen.push(next.value);
    length += next.value.length;
  }
  const head = joined(seen.map((chunk) => chunk.subarray(0, bytes))).subarray(0, bytes);
  async function* whole(): Chunks {
    yield* seen.splice(0);
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head, whole: whole() };
}

export interface Entry {
  /** Inside its archive; empty for the one content of a compressed file. */
  path: string;
  chunks: Chunks;
  /** Set for a file that is in no container. */
  stored?: Stored;
  /** Never unpack it, whatever its first bytes are. An xlsx workbook is a zip, for example. */
  isDocument?: boolean;
}
