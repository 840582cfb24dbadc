import { cross, range } from "d3-array";
import { binsOf } from "../math/bins";
import { countAtMost } from "../math/order";
import { readLiteral } from "../trace/expression/literals";
import { parseExpression } from "../trace/expression/parse";
import { simpleTests } from "../trace/expression/ranges";
import type { Jobs } from "../trace/jobs";
import { Slices } from "./slices";

const MOST_SLICES = 2 ** 16;

/** The ascending values of a field that a chart's brush snaps to. */
export interface BrushEdges {
  field: string;
  edges: number[];
}

/** Besides the bins, there is one below the first edge and one from the last on. */
const sizeOf = ({ edges }: BrushEdges) => edges.length + 1;
const sliceCount = (cuts: BrushEdges[]) => cuts.reduce((count, cut) => count * sizeOf(cut), 1);

/** The jobs by their bin on each of a chart's axes. A job that lacks a value is in no slice. */
export function slicesOf(jobs: Jobs, cuts: BrushEdges[]): Slices {
  const [sliceOf, ...further] = cuts.map(({ field, edges }) =>
    binsOf(jobs.numbers(field), [-Infinity, ...edges, Infinity]),
  );
  for (const [axis, bins] of further.entries()) {
    const size = sizeOf(cuts[axis + 1]);
    for (let job = 0; job < bins.length; job++)
      sliceOf[job] = (sliceOf[job] | bins[job]) < 0 ? -1 : sliceOf[job] * size + bins[job];
  }
  return new Slices(sliceOf, sliceCount(cuts));
}

/** The slices whose jobs meet a valid expression; undefined unless it is a brush on these cuts. */
export function brushedSlices(
  expression: string,
  jobs: Jobs,
  cuts: BrushEdges[],
): number[] | undefined {
  const tests = simpleTests(parseExpression(expression));
  const isCut = (name: string) => cuts.some(({ field }) => field === name);
  if (!tests?.every(({ field }) => isCut(field)) || sliceCount(cuts) > MOST_SLICES)
    return undefined;
  let slices = [0];
  for (const cut of cuts) {
    const own = tests.filter(({ field }) => field === cut.field);
    if (own.length === 0 || jobs.find(cut.field)?.kind !== "number") return undefined;
    let [from, to] = [0, sizeOf(cut)];
    for (const { operator, value } of own) {
      const edge =
        typeof value === "string" ? readLiteral(value, jobs.unit(cut.field), jobs.clock) : value;
      if (!cut.edges.includes(edge)) return undefined;
      if (operator === ">=") from = Math.max(from, countAtMost(cut.edges, edge));
      else if (operator === "<") to = Math.min(to, countAtMost(cut.edges, edge));
      else return undefined;
    }
    slices = cross(slices, range(from, to), (slice, bin) => slice * sizeOf(cut) + bin);
  }
  return slices;
}
