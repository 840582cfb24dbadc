/**
 * A typed array of any width. It has no `map`, `slice` or `fill`, because their results would be
 * rounded to that width.
 */
export interface Numbers extends Iterable<number> {
  readonly [index: number]: number;
  readonly length: number;
  readonly buffer: ArrayBufferLike;
  readonly byteLength: number;
  at(index: number): number | undefined;
  indexOf(value: number): number;
  subarray(from?: number, to?: number): Numbers;
  some(test: (value: number, index: number) => unknown): boolean;
  every(test: (value: number, index: number) => unknown): boolean;
}

export type NumbersKind =
  | Uint16ArrayConstructor
  | Int32ArrayConstructor
  | Float32ArrayConstructor
  | Float64ArrayConstructor;

/** Indices into some list, with −1 for none. */
export type Codes = Int8Array | Int16Array | Int32Array;

/** The narrowest array for the indices of `count` things. */
export function codesFor(count: number, length: number): Codes {
  return new (count <= 2 ** 7 ? Int8Array : count <= 2 ** 15 ? Int16Array : Int32Array)(length);
}

export function narrowedCodes(codes: Codes, count: number): Codes {
  if (codesFor(count, 0).constructor === codes.constructor) return codes;
  const narrow = codesFor(count, codes.length);
  narrow.set(codes);
  return narrow;
}

/**
 * The same values, in the narrowest array that holds them exactly. There are four kinds, because
 * V8 slows a loop that has seen more.
 */
export function narrowed(values: Numbers): Numbers {
  const Kind = narrowestKind(values);
  return values instanceof Kind ? values : new Kind(values);
}

export function narrowestKind(values: Numbers): NumbersKind {
  if (values instanceof Uint16Array) return Uint16Array;
  const { length } = values;
  let i = 0;
  while (i < length && values[i] === (values[i] & 0xffff)) i++;
  if (i === length) return Uint16Array;
  if (values instanceof Int32Array) return Int32Array;
  while (i < length && values[i] === (values[i] | 0)) i++;
  if (i === length) return Int32Array;
  if (values instanceof Float32Array) return Float32Array;
  for (i = 0; i < length; i++)
    if (Math.fround(values[i]) !== values[i] && !Number.isNaN(values[i])) return Float64Array;
  return Float32Array;
}

/** As 64-bit floats. It is the same array if that is what they are. */
export const widened = (values: Numbers): Float64Array =>
  values instanceof Float64Array ? values : new Float64Array(values);

/** How many items a loop takes at a time, so that they stay in the processor's cache. */
export const BLOCK = 2 ** 13;

/** A formula of one column, item by item. */
export function mapped(a: Numbers, formula: (a: number, index: number) => number): Float64Array {
  const values = new Float64Array(a.length);
  for (let i = 0; i < values.length; i++) values[i] = formula(a[i], i);
  return values;
}
