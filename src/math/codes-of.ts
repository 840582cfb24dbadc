import { BLOCK, type Codes, codesFor, type Numbers } from "./numbers";
import { isAscending } from "./order";

type CodeOf = (value: number) => number;

/** With fewer values than this, a table of codes costs more than it saves. */
const MIN_TABULATED = 2 ** 15;

/**
 * Each value's code, or −1 if it is unknown or the code is not below `count`. `codeOf` must never
 * fall as values rise, but for zero. So where the ends of a stretch agree, it is asked no more.
 */
export function codesOf(values: Numbers, count: number, codeOf: CodeOf): Codes {
  const codes = codesFor(count, values.length);
  const exactly = (value: number) => {
    const code = Number.isNaN(value) ? -1 : codeOf(value);
    return code >= 0 && code < count ? code : -1;
  };
  function fillAscending(from: number, to: number): void {
    const [least, most] = [values[from], values[to - 1]];
    if (least === most || (least !== 0 && codeOf(least) === codeOf(most))) {
      codes.fill(exactly(least), from, to);
      return;
    }
    const middle = (from + to) >>> 1;
    fillAscending(from, middle);
    fillAscending(middle, to);
  }
  // Times are in order, and unknown only outside the time that the log covers.
  let [first, end] = [0, values.length];
  while (first < end && Number.isNaN(values[first])) codes[first++] = -1;
  while (first < end && Number.isNaN(values[end - 1])) codes[--end] = -1;
  if (end - first < MIN_TABULATED) {
    for (let i = first; i < end; i++) codes[i] = exactly(values[i]);
  } else if (isAscending(values.subarray(first, end))) fillAscending(first, end);
  else fillFromTable(codes, values, codeOf, exactly);
  return codes;
}

/** A value's key is its 32-bit float without these last bits, which leaves 2,048 keys to a doubling. */
const DROPPED_BITS = 12;
const KEYS = 2 ** (32 - DROPPED_BITS);
/** The table holds a key's code + 2, or one of these. */
const [UNSEEN, MIXED] = [0, -1];

function fillFromTable(codes: Codes, values: Numbers, codeOf: CodeOf, exactly: CodeOf): void {
  // Pages that are never written to take no memory.
  const table = new Int32Array(KEYS);
  // Where a key has values of several codes, most are still the same round number.
  const [lastValues, lastCodes] = [new Float64Array(KEYS), new Int32Array(KEYS)];
  const [rounded, ends] = [new Float32Array(BLOCK), new Float32Array(2)];
  const [bits, endBits] = [rounded, ends].map(({ buffer }) => new Uint32Array(buffer));
  const [block, missed] = [new Int32Array(BLOCK), new Int32Array(BLOCK)];
  const isWhole = !(values instanceof Float64Array || values instanceof Float32Array);

  function enter(key: number): void {
    endBits[0] = key << DROPPED_BITS;
    // A value that is rounded to make its key may lie up to one float outside the key's stretch.
    const reach = Number(values instanceof Float64Array || Math.abs(ends[0]) >= 2 ** 24);
    endBits[1] = endBits[0] + 2 ** DROPPED_BITS - 1 + reach;
    endBits[0] -= reach;
    const [near, far] = [ends[0], isWhole ? Math.trunc(ends[1]) : ends[1]];
    const isAlike = Number.isNaN(near + far)
      ? Number.isNaN(near) && Number.isNaN(far)
      : codeOf(near) === codeOf(far);
    table[key] = isAlike ? exactly(near) + 2 : MIXED;
    lastValues[key] = NaN;
  }

  function settle(some: Numbers, misses: number): void {
    for (let miss = 0; miss < misses; miss++) {
      const i = missed[miss];
      const key = bits[i] >>> DROPPED_BITS;
      const value = some[i];
      if (table[key] === UNSEEN) enter(key);
      if (value !== lastValues[key]) lastCodes[key] = exactly(value);
      lastValues[key] = value;
      block[i] = lastCodes[key];
    }
  }

  for (let from = 0; from < values.length; from += BLOCK) {
    const some = values.subarray(from, from + BLOCK);
    rounded.set(some);
    settle(some, lookUp(table, bits, some.length, block, missed));
    codes.set(block.subarray(0, some.length), from);
  }
}

/** Lists the places whose key has no one code, and gives their number. It has no branch to mispredict. */
function lookUp(
  table: Int32Array,
  bits: Uint32Array,
  count: number,
  codes: Int32Array,
  missed: Int32Array,
) {
  let misses = 0;
  for (let i = 0; i < count; i++) {
    const entry = table[bits[i] >>> DROPPED_BITS];
    codes[i] = entry - 2;
    missed[misses] = i;
    misses += (entry - 1) >>> 31;
  }
  return misses;
}
