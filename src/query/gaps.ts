import { cached } from "../math/cache";
import { BLOCK, type Numbers } from "../math/numbers";
import { gather, indicesWhere } from "../math/order";
import { eachBlock, type RowSet } from "./row-set";

/** Whole gaps below this are counted in a table. Ascending times have room for few longer ones. */
const TABULATED = 2 ** 14;

/**
 * The gaps between the times of consecutive rows of a set, in no order, each with how often it
 * occurs or with its later rows' total weight. No slice of a brush can be counted alone, because
 * its gaps depend on the others, so this takes one pass.
 */
export const gapsOf = cached((rows: RowSet | undefined, times: Numbers, weights?: Numbers) => {
  const [counts, sums] = [new Uint32Array(TABULATED), new Float64Array(TABULATED)];
  const [others, otherAmounts]: number[][] = [[], []];
  // The first place has the last time of the block before.
  const [held, odd] = [new Float64Array(BLOCK + 1).fill(NaN), new Uint32Array(BLOCK)];
  eachBlock(rows, times.length, (block) => {
    for (let i = 0; i < block.length; i++) held[i + 1] = times[block[i]];
    for (const i of odd.subarray(0, countGaps(held, block.length, counts, odd))) {
      if (Number.isNaN(held[i + 1] - held[i])) continue;
      others.push(held[i + 1] - held[i]);
      otherAmounts.push(weights ? weights[block[i]] || 0 : 1);
    }
    for (let i = 0; weights && i < block.length; i++) {
      const gap = held[i + 1] - held[i];
      if ((gap & (TABULATED - 1)) === gap) sums[gap] += weights[block[i]] || 0;
    }
    held[0] = held[block.length];
  });
  const present = indicesWhere(TABULATED, (gap) => counts[gap]);
  const joined = (first: Numbers, rest: number[]) => {
    const all = new Float64Array(first.length + rest.length);
    all.set(first);
    all.set(rest, first.length);
    return all;
  };
  return {
    values: joined(present, others),
    amounts: joined(gather<Numbers>(weights ? sums : counts, present), otherAmounts),
  };
});

/** Lists in `odd` the places of the gaps that the table has no room for, and gives their number. */
function countGaps(times: Float64Array, count: number, table: Uint32Array, odd: Uint32Array) {
  let others = 0;
  for (let i = 0; i < count; i++) {
    const gap = times[i + 1] - times[i];
    const whole = gap & (TABULATED - 1);
    if (whole === gap) table[whole]++;
    else odd[others++] = i;
  }
  return others;
}

/** The gap before one row, or NaN if it is not in the set or is its first. */
export function gapBefore(row: number, rows: RowSet | undefined, times: Numbers): number {
  if (rows && !rows.has(row)) return NaN;
  let previous = row - 1;
  while (rows && previous >= 0 && !rows.has(previous)) previous--;
  return previous < 0 ? NaN : times[row] - times[previous];
}
