import type { Numbers } from "./numbers";

const DIGIT_BITS = 11;
const DIGIT_VALUES = 1 << DIGIT_BITS;

/** How many of the ascending values are at most `limit`. */
export function countAtMost(ascending: ArrayLike<number>, limit: number): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function allIndices(count: number): Uint32Array {
  const indices = new Uint32Array(count);
  for (let i = 0; i < count; i++) indices[i] = i;
  return indices;
}

/** The indices below `count` that pass a test, ascending. */
export function indicesWhere(count: number, passes: (index: number) => unknown): Uint32Array {
  const indices = new Uint32Array(count);
  let found = 0;
  for (let i = 0; i < count; i++) if (passes(i)) indices[found++] = i;
  return found === count ? indices : indices.slice(0, found);
}

/** The values at the given indices, in an array of the same type. */
export function gather<T extends Numbers>(values: T, indices: ArrayLike<number>): T {
  const picked = new (values.constructor as new (length: number) => T)(indices.length);
  const [from, to] = [bitsOf(values), bitsOf(picked)];
  for (let i = 0; i < indices.length; i++) to[i] = from[indices[i]];
  return picked;
}

/** One kind of view for each size of element, because V8 slows a loop that has seen over four kinds. */
function bitsOf(values: Numbers) {
  const { buffer, byteOffset, length, BYTES_PER_ELEMENT: size } = values as Uint8Array<ArrayBuffer>;
  const Kind =
    size === 8 ? Float64Array : size === 4 ? Int32Array : size === 2 ? Int16Array : Int8Array;
  return new Kind(buffer, byteOffset, length);
}

export function isAscending(values: Numbers): boolean {
  for (let i = 1; i < values.length; i++) if (!(values[i - 1] <= values[i])) return false;
  return true;
}

/** Indices, each with a key that moves with it, since looking keys up would miss the cache. */
interface Keyed {
  order: Uint32Array;
  keys: Uint32Array;
}

/** The indices that sort the values ascending. Ties keep their order and NaN comes last. */
export function sortOrder(values: Numbers): Uint32Array {
  for (const steps = sortInSteps(values); ; ) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** `sortOrder`, with a pause before each pass over the values. */
export function* sortInSteps(values: Numbers): Generator<void, Uint32Array> {
  const { length } = values;
  if (isAscending(values)) return allIndices(length);
  const [first, second] = wholeWords(values) ?? sortableWords(values);
  let from: Keyed = { order: allIndices(length), keys: first };
  let to: Keyed = { order: new Uint32Array(length), keys: new Uint32Array(length) };
  for (const words of second ? [first, second] : [first]) {
    if (words === second) from.keys = gather(second, from.order);
    for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
      yield;
      if (sortByDigit(shift, from, to)) [from, to] = [to, from];
    }
  }
  return from.order;
}

/** Most columns hold small whole numbers, which are their own keys. */
function wholeWords(values: Numbers): [Uint32Array] | undefined {
  const words = new Uint32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value === (value | 0) && value >= 0) words[i] = value;
    else if (Number.isNaN(value)) words[i] = -1;
    else return undefined;
  }
  return [words];
}

/** The low and high halves of each float, altered so that unsigned order is numeric order. */
function sortableWords(values: Numbers): [Uint32Array, Uint32Array] {
  const low = new Uint32Array(values.length);
  const high = new Uint32Array(values.length);
  const bits = new DataView(new ArrayBuffer(8));
  for (let i = 0; i < values.length; i++) {
    bits.setFloat64(0, values[i] + 0); // Adding zero turns −0 into 0.
    const flip = values[i] < 0 ? -1 : 0;
    const unknown = Number.isNaN(values[i]);
    high[i] = unknown ? -1 : bits.getUint32(0) ^ (flip | 0x80000000);
    low[i] = unknown ? 0 : bits.getUint32(4) ^ flip;
  }
  return [low, high];
}

/** One pass of a radix sort. Returns false, having written nothing, if all digits are equal. */
function sortByDigit(shift: number, { order, keys }: Keyed, to: Keyed): boolean {
  const starts = new Uint32Array(DIGIT_VALUES + 1);
  for (let i = 0; i < keys.length; i++) starts[((keys[i] >>> shift) & (DIGIT_VALUES - 1)) + 1]++;
  if (starts.includes(keys.length)) return false;
  for (let digit = 1; digit < DIGIT_VALUES; digit++) starts[digit] += starts[digit - 1];
  const { order: nextOrder, keys: nextKeys } = to;
  for (let i = 0; i < keys.length; i++) {
    const place = starts[(keys[i] >>> shift) & (DIGIT_VALUES - 1)]++;
    nextOrder[place] = order[i];
    nextKeys[place] = keys[i];
  }
  return true;
}

// On short lists these are quicker than splice, which makes an array for its result.

export function insertAt<T>(list: T[], place: number, value: T): void {
  for (let i = list.push(value) - 1; i > place; i--) list[i] = list[i - 1];
  list[place] = value;
}

export function removeAt(list: unknown[], place: number): void {
  for (let i = place + 1; i < list.length; i++) list[i - 1] = list[i];
  list.pop();
}

/** The next float up, by the method of Rump and others. */
export const nextAbove = (value: number) =>
  value + (Math.abs(value) * (2 ** -53 + 2 ** -105) || Number.MIN_VALUE);
