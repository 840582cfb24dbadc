import type { Groups } from "../math/bins";
import type { Codes } from "../math/numbers";

/** A sparse slice × bin table. A slice's entries in `bins` and `sums` begin at `starts[slice]`. */
export interface Cube {
  starts: Uint32Array;
  bins: Int32Array;
  sums: Float64Array;
}

/** Each item's bin (or −1), and its weight. Without weights, each item counts as one. */
export interface Binning {
  bins: Codes;
  binCount: number;
  weights?: Float64Array;
}

/** The faster method. It needs a dense table of every bin of every slice. */
export function cubeInOnePass(sliceOf: Int32Array, sliceCount: number, binning: Binning): Cube {
  const { bins, binCount, weights } = binning;
  const table = new Float64Array(sliceCount * binCount);
  for (let i = 0; i < bins.length; i++) {
    if ((sliceOf[i] | bins[i]) < 0) continue;
    table[sliceOf[i] * binCount + bins[i]] += weights ? weights[i] || 0 : 1;
  }
  // Compact the table in place, which is safe because entries only move towards the start.
  const cube = { starts: new Uint32Array(sliceCount + 1), bins: new Int32Array(table.length) };
  for (let slice = 0, at = 0, used = 0; slice < sliceCount; cube.starts[++slice] = used) {
    for (let bin = 0; bin < binCount; bin++, at++) {
      if (table[at] === 0) continue;
      cube.bins[used] = bin;
      table[used++] = table[at];
    }
  }
  const used = cube.starts[sliceCount];
  return { ...cube, bins: cube.bins.slice(0, used), sums: table.slice(0, used) };
}

export function cubeSliceBySlice({ items, starts }: Groups, binning: Binning): Cube {
  const { bins, binCount, weights } = binning;
  // Pages that are never written to take no memory.
  const cube = {
    starts: new Uint32Array(starts.length),
    bins: new Int32Array(items.length),
    sums: new Float64Array(items.length),
  };
  // The index of each bin's latest entry. An index before `first` belongs to an earlier slice.
  const entryOf = new Int32Array(binCount).fill(-1);
  for (let slice = 0, used = 0; slice < starts.length - 1; cube.starts[++slice] = used) {
    const first = used;
    for (let i = starts[slice], end = starts[slice + 1]; i < end; i++) {
      const bin = bins[items[i]];
      if (bin < 0) continue;
      if (entryOf[bin] < first) {
        cube.bins[used] = bin;
        entryOf[bin] = used++;
      }
      cube.sums[entryOf[bin]] += weights ? weights[items[i]] || 0 : 1;
    }
  }
  return cube;
}
