import { sum } from "d3-array";
import { crossed, recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import type { Codes, Numbers } from "../../math/numbers";
import { tallyOf } from "../../query/aggregates";
import { inClasses, type RowSet, within } from "../../query/row-set";
import { groupingOf, largestFirst } from "../../trace/classes";
import type { Jobs } from "../../trace/jobs";
import type { Resource } from "../../trace/resources";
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
  categoryOf: Codes;
}

/**
 * The largest classes, and one category for the rest. Sizes come from the whole workload, so that
 * selecting changes no colour.
 */
export const splitBy = cached((jobs: Jobs, by: string, weight?: Resource["hours"]): Split => {
  const { column, name, pick, ordered } = groupingOf(jobs, by);
  const { codes, texts } = column;
  const sizes = tallyOf(undefined, codes, texts.length, weight && jobs.values(weight));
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
  const categoryOf = recoded(codes, placeOf, top.length + 1);
  const rest = texts.length > MAX_COLOURED ? "All others" : "Not known";
  if (categoryOf.includes(top.length)) categories.push({ name: rest, colour: "all" });
  return { label: column.label, categories, categoryOf };
});

/** Each category with its jobs among `rows`. */
export function categorySubsets({ categories, categoryOf }: Split, rows?: RowSet) {
  return categories.map((category, i) => {
    const all = inClasses(categoryOf, categories.length, [i]);
    return { ...category, rowSet: within(rows, all) };
  });
}

/** A click selects a bar's category. */
export function stackedBars(
  { categories, categoryOf }: Split,
  { bins, binOf }: { bins: Bin[]; binOf: Codes },
  rows?: RowSet,
  weights?: Numbers,
) {
  const cellOf = crossed(categoryOf, categories.length, binOf, bins.length);
  const sums = tallyOf(rows, cellOf, categories.length * bins.length, weights);
  const layers = categories.map(({ name, colour, select }, place): LayerOf<"bars"> => {
    const marks = bins.map((bin, i) => ({ ...bin, select, value: sums[place * bins.length + i] }));
    return { kind: "bars", along: "x", stacked: true, name, colour, marks };
  });
  return { layers, heights: bins.map((_, i) => sum(layers, ({ marks }) => marks[i].value)) };
}
