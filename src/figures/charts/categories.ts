import { tally } from "../../math/bins";
import type { Mask } from "../../math/mask";
import { rowSetOf } from "../../query/row-set";
import { groupingOf, largestFirst } from "../../trace/classes";
import type { Jobs } from "../../trace/jobs";
import type { Colour, LayerOf } from "../figure";
import type { Bin } from "./binning";

const MAX_COLOURED = 8;
/** Green, vermilion, orange and so on, in the order of `STATUSES`. */
const STATUS_COLOURS = [2, 5, 0, 3, 6, 4, 7];

export interface Category {
  name: string;
  colour: Colour;
  select?: string;
}

export interface Split {
  label: string;
  categories: Category[];
  /** Each job's place in `categories`. */
  categoryOf: Int32Array;
}

/**
 * The largest classes, and one category for the rest. Sizes come from the whole workload, so that
 * selecting changes no colour.
 */
export function splitBy(jobs: Jobs, by: string, weight?: "coreHours"): Split {
  const { column, name, pick, ordered } = groupingOf(jobs, by);
  const { codes, texts } = column;
  return jobs.memo(codes, `split ${weight}`, () => {
    const sizes = tally(codes, texts.length, undefined, weight && jobs.numbers(weight));
    const top = largestFirst(sizes).slice(0, MAX_COLOURED);
    if (ordered) top.sort((a, b) => a - b);
    const placeOf = new Int32Array(texts.length + 1).fill(top.length);
    const categories = top.map((code, place): Category => {
      placeOf[code + 1] = place;
      return {
        name: name(code),
        colour: by === "status" ? STATUS_COLOURS[code] : place,
        select: pick(code),
      };
    });
    const categoryOf = new Int32Array(codes).map((code) => placeOf[code + 1]);
    const rest = texts.length > MAX_COLOURED ? "All others" : "Not known";
    if (categoryOf.includes(top.length)) categories.push({ name: rest, colour: "all" });
    return { label: column.label, categories, categoryOf };
  });
}

/** Each category with its jobs among those of `mask`. */
export function categorySubsets({ categories, categoryOf }: Split, mask?: Mask) {
  const masks = categories.map(() => new Uint8Array(categoryOf.length));
  for (let job = 0; job < categoryOf.length; job++)
    masks[categoryOf[job]][job] = mask ? mask[job] : 1;
  return categories.map((category, i) => ({ ...category, rowSet: rowSetOf(masks[i]) }));
}

/** A click selects a bar's category. */
export function stackedBars(
  { categories, categoryOf }: Split,
  { bins, binOf }: { bins: Bin[]; binOf: Int32Array },
  mask?: Mask,
  weights?: Float64Array,
) {
  const cellOf = binOf.map((bin, job) => (bin < 0 ? -1 : categoryOf[job] * bins.length + bin));
  const sums = tally(cellOf, categories.length * bins.length, mask, weights);
  const layers = categories.map(({ name, colour, select }, place): LayerOf<"bars"> => {
    const marks = bins.map((bin, i) => ({ ...bin, select, value: sums[place * bins.length + i] }));
    return { kind: "bars", along: "x", stacked: true, name, colour, marks };
  });
  return { layers, heights: tally(binOf, bins.length, mask, weights) };
}
