import { cross, range } from "d3-array";
import { binsOf, crossed } from "../math/bins";
import type { Codes } from "../math/numbers";
import { countAtMost } from "../math/order";
import { readLiteral } from "../trace/expression/literals";
import { parseExpression } from "../trace/expression/parse";
import { simpleTests } from "../trace/expression/ranges";
import type { Jobs } from "../trace/jobs";
import { inSlices, type RowSet } from "./row-set";

const MAX_SLICES = 2 ** 16;

/** The ascending values of a field that a chart's brush snaps to. */
export interface BrushEdges {
  field: string;
  edges: number[];
}

/** Besides the bins, there is one below the first edge and one from the last on. */
const sizeOf = ({ edges }: BrushEdges) => edges.length + 1;
const sliceCount = (brushEdges: BrushEdges[]) =>
  brushEdges.reduce((count, axisEdges) => count * sizeOf(axisEdges), 1);

/** The jobs by their bin on each of a chart's axes. A job that lacks a value is in no slice. */
function slicesOf(jobs: Jobs, brushEdges: BrushEdges[]): Codes {
  const [first, ...further] = brushEdges.map(({ field, edges }) =>
    binsOf(jobs.values(field), [-Infinity, ...edges, Infinity]),
  );
  return further.reduce(
    (slices, bins, i) =>
      crossed(slices, sliceCount(brushEdges.slice(0, i + 1)), bins, sizeOf(brushEdges[i + 1])),
    first,
  );
}

/** The jobs that a valid expression selects. Undefined unless it is a brush on these edges. */
export function brushedRows(
  expression: string,
  jobs: Jobs,
  brushEdges: BrushEdges[],
): RowSet | undefined {
  const wanted = brushedSlices(expression, jobs, brushEdges);
  return wanted && inSlices(slicesOf(jobs, brushEdges), sliceCount(brushEdges), wanted);
}

function brushedSlices(
  expression: string,
  jobs: Jobs,
  brushEdges: BrushEdges[],
): number[] | undefined {
  const tests = simpleTests(parseExpression(expression));
  const isBrushed = (name: string) => brushEdges.some(({ field }) => field === name);
  if (!tests?.every(({ field }) => isBrushed(field)) || sliceCount(brushEdges) > MAX_SLICES)
    return undefined;
  let slices = [0];
  for (const axisEdges of brushEdges) {
    const axisTests = tests.filter(({ field }) => field === axisEdges.field);
    if (axisTests.length === 0 || jobs.find(axisEdges.field)?.kind !== "number") return undefined;
    let [from, to] = [0, sizeOf(axisEdges)];
    for (const { operator, value } of axisTests) {
      const edge =
        typeof value === "string"
          ? readLiteral(value, jobs.unit(axisEdges.field), jobs.clock)
          : value;
      if (!axisEdges.edges.includes(edge)) return undefined;
      if (operator === ">=") from = Math.max(from, countAtMost(axisEdges.edges, edge));
      else if (operator === "<") to = Math.min(to, countAtMost(axisEdges.edges, edge));
      else return undefined;
    }
    slices = cross(slices, range(from, to), (slice, bin) => slice * sizeOf(axisEdges) + bin);
  }
  return slices;
}
