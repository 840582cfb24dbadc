import { InputError } from "../trace/errors";
import type { Trace } from "../trace/trace";
import type { Chunks } from "./format";
import { READERS } from "./formats";
import { LIMITS, type Limits } from "./limits";
import { isGzip, whyUnreadable } from "./signatures";

const HEAD_BYTES = 4096;
/** A browser inflates each chunk whole, and gzip can expand a thousandfold. */
const DEFLATED_CHUNK_BYTES = 65_536;

/** Reads a trace in any known format, compressed or not. Every InputError names the file. */
export async function openTrace(name: string, chunks: Chunks, limits = LIMITS): Promise<Trace> {
  try {
    return await openNested(name, chunks, limits, 0);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name} ${error.message}`) : error;
  }
}

async function openNested(
  name: string,
  chunks: Chunks,
  limits: Limits,
  depth: number,
): Promise<Trace> {
  const iterator = chunks[Symbol.asyncIterator]();
  try {
    const { head, whole } = await peek(iterator);
    if (head.length === 0) throw new InputError("is empty. Copy or export the log again.");
    if (isGzip(head)) {
      if (depth < limits.nesting) return await openNested(name, gunzip(whole), limits, depth + 1);
      throw new InputError(
        `has archives nested more than ${limits.nesting} deep. Unpack it first.`,
      );
    }
    const refusal = whyUnreadable(head);
    const reader = refusal ? undefined : READERS.find((each) => each.recognises(head));
    if (reader) return await reader.read(whole, name, limits);
    throw new InputError(refusal ?? "holds binary data, not a job trace. Open an SWF log.");
  } finally {
    await iterator.return?.();
  }
}

async function peek(iterator: AsyncIterator<Uint8Array>) {
  const seen: Uint8Array[] = [];
  const head: number[] = [];
  while (head.length < HEAD_BYTES) {
    const next = await iterator.next();
    if (next.done) break;
    seen.push(next.value);
    head.push(...next.value.subarray(0, HEAD_BYTES - head.length));
  }
  async function* whole(): Chunks {
    yield* seen.splice(0);
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head: Uint8Array.from(head), whole: whole() };
}

async function* gunzip(deflated: Chunks): Chunks {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  async function feed() {
    for await (const chunk of deflated) {
      for (let at = 0; at < chunk.length; at += DEFLATED_CHUNK_BYTES) {
        await writer.write(chunk.slice(at, at + DEFLATED_CHUNK_BYTES));
      }
    }
    await writer.close();
  }
  // Whatever stops the feeding comes out again on the reading side.
  feed().catch((error) => writer.abort(error).catch(() => {}));
  try {
    yield* chunksOf(readable);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `is a gzip file that is cut short or damaged (${(error as Error).message.replace(/\.$/, "")}). Download or copy it again.`,
    );
  }
}

/** Safari cannot iterate over a stream. */
export async function* chunksOf(stream: ReadableStream<Uint8Array>): Chunks {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}
