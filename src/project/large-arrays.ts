import { takingTurns } from "../math/turns";
// Posting or storing a value copies it in one go, which for millions of jobs stalls a thread for
// seconds. So its large arrays are handled one at a time, and brushes are answered in between.

import { clearCache } from "../math/cache";

const LARGE_BYTES = 2 ** 20;

/** Of any element type. */
type TypedArray = Uint8Array<ArrayBuffer>;

const isLarge = (value: unknown): value is TypedArray =>
  ArrayBuffer.isView(value) && value.byteLength >= LARGE_BYTES;

/** Leaves out lists of numbers or texts, which may be long. */
const mayHoldArrays = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value)
    ? typeof value[0] === "object"
    : value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;

/** The buffers to transfer when plain data is posted and no longer needed. */
export function largeBuffersIn(data: unknown): ArrayBuffer[] {
  const parts = new Set([data]);
  for (const part of parts)
    if (mayHoldArrays(part))
      for (const child of Object.values(part)) if (child instanceof Object) parts.add(child);
  return [...new Set([...parts].filter(isLarge).map(({ buffer }) => buffer))];
}

/** The buffers to transfer with a result. This thread's cache may hold them too, so it is cleared. */
export function handOver(result: unknown): ArrayBuffer[] {
  clearCache();
  return largeBuffersIn(result);
}

/** A copy of plain data, with each part that `matches` replaced. What was shared stays shared. */
function replaced<Part>(
  data: unknown,
  matches: (value: unknown) => value is Part,
  replace: (part: Part) => unknown,
  pause = takingTurns(),
): Promise<unknown> {
  const copies = new Map<unknown, unknown>();
  async function copy(value: unknown): Promise<unknown> {
    if (copies.has(value)) return copies.get(value);
    if (matches(value)) copies.set(value, await replace(value));
    else if (mayHoldArrays(value)) {
      const own = (Array.isArray(value) ? [...value] : { ...value }) as typeof value;
      copies.set(value, own);
      for (const [key, child] of Object.entries(value))
        if (child instanceof Object) own[key] = await copy(child);
    }
    await pause();
    return copies.get(value) ?? value;
  }
  return copy(data);
}

/** With large arrays of its own, which can then be transferred. */
export const withOwnArrays = <T>(data: T, pause?: () => Promise<void>) =>
  replaced(data, isLarge, (array) => array.slice(), pause) as Promise<T>;

interface StoredArray {
  bytes: Blob;
  /** An empty array of the same type. */
  empty: TypedArray;
}

const isStored = (value: unknown): value is StoredArray =>
  (value as Partial<StoredArray>).bytes instanceof Blob;

/** A browser stores a blob without the thread's help. */
export const arraysToBlobs = (data: unknown) =>
  replaced(
    data,
    isLarge,
    (array): StoredArray => ({ bytes: new Blob([array]), empty: array.slice(0, 0) }),
  );

export const blobsToArrays = (data: unknown) =>
  replaced(data, isStored, async ({ bytes, empty }) =>
    Reflect.construct(empty.constructor, [await bytes.arrayBuffer()]),
  );
