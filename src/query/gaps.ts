import { cached } from "../math/cache";
import type { Numbers } from "../math/numbers";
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
  let before = NaN;
  eachBlock(rows, times.length, (block) => {
    let last = before;
    for (let i = 0; i < block.length; i++) {
      const time = times[block[i]];
      const gap = time - last;
      last = time;
      const whole = gap & (TABULATED - 1);
      if (whole === gap) {
        counts[whole]++;
        if (weights) sums[whole] += weights[block[i]] || 0;
      } else if (!Number.isNaN(gap)) {
        others.push(gap);
        otherAmounts.push(weights ? weights[block[i]] || 0 : 1);
      }
    }
    before = last;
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

/** The gap before one row, or NaN if it is not in the set or is its first. */
export function gapBefore(row: number, rows: RowSet | undefined, times: Numbers): number {
  if (rows && !rows.has(row)) return NaN;
  let previous = row - 1;
  while (rows && previous >= 0 && !rows.has(previous)) previous--;
  return previous < 0 ? NaN : times[row] - times[previous];
}
