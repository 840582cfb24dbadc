// Posting a message copies it in one go, which for millions of jobs stalls a thread for a second.
// So large arrays are moved, after being copied one at a time if their owner still needs them.

import { transfer } from "comlink";

const LARGE_BYTES = 2 ** 20;
const TURN_MS = 10;

const isLarge = (value: unknown): value is Uint8Array =>
  ArrayBuffer.isView(value) && value.byteLength >= LARGE_BYTES;

/** Leaves out lists of numbers or texts, which may be long. */
const mayHoldArrays = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value)
    ? typeof value[0] === "object"
    : value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;

/** Marks plain data so that posting it takes its large arrays away from this thread. */
export function moved<T>(data: T): T {
  const parts = new Set<unknown>([data]);
  for (const part of parts)
    if (mayHoldArrays(part))
      for (const child of Object.values(part)) if (child instanceof Object) parts.add(child);
  const buffers = [...parts].filter(isLarge).map(({ buffer }) => buffer as ArrayBuffer);
  return transfer(data, [...new Set(buffers)]);
}

/** Plain data with large arrays of its own. It awaits `pause` after each of them. */
export function copied<T>(data: T, pause: () => Promise<void>): Promise<T> {
  const copies = new Map<unknown, unknown>();
  async function copy(value: unknown): Promise<unknown> {
    if (copies.has(value)) return copies.get(value);
    if (isLarge(value)) {
      copies.set(value, value.slice());
      await pause();
    } else if (mayHoldArrays(value)) {
      const own = (Array.isArray(value) ? [...value] : { ...value }) as typeof value;
      copies.set(value, own);
      for (const [key, child] of Object.entries(value))
        if (child instanceof Object) own[key] = await copy(child);
    }
    return copies.get(value) ?? value;
  }
  return copy(data) as Promise<T>;
}

/** Returns a function that lets waiting messages be answered, once the work has had its turn. */
export function takingTurns(signal: AbortSignal): () => Promise<void> {
  let began = performance.now();
  return async () => {
    if (performance.now() - began < TURN_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    began = performance.now();
  };
}
