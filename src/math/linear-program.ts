import type { Highs } from "highs";

export interface Constraint {
  terms: [variable: number, coefficient: number][];
  atLeast?: number;
  atMost?: number;
}

/** A linear program whose cost is minimised. */
export interface Program {
  costs: number[];
  /** By variable. Those that are not listed run from 0 up. */
  atLeast?: number[];
  atMost?: number[];
  constraints: Constraint[];
}

export type Solution =
  /** A constraint's price is how the value changes with its bound. */
  | { status: "optimal"; value: number; variables: Float64Array; prices: Float64Array }
  | { status: "infeasible" | "unbounded" | "unsolved" };

export type Solve = (program: Program) => Solution;

/** HiGHS is 3.5 MB of WebAssembly, so only the runs that need it ask for it. */
export async function loadSolver(): Promise<Solve> {
  const highs = await (await import("highs")).default();
  return (program) => solveWith(highs, program);
}

function solveWith(
  highs: Highs,
  { costs, atLeast = [], atMost = [], constraints }: Program,
): Solution {
  const size = { numCols: costs.length, numRows: constraints.length };
  const terms = constraints.flatMap((constraint) => constraint.terms);
  const starts = [0];
  for (const [row, constraint] of constraints.entries())
    starts.push(starts[row] + constraint.terms.length);
  return highs.withModel((model): Solution => {
    // Presolve may leave open whether a program is infeasible or unbounded.
    model.options.set({ output_flag: false, presolve: "off" });
    model.passModel({
      ...size,
      colCost: costs,
      colLower: costs.map((_, variable) => atLeast[variable] ?? 0),
      colUpper: costs.map((_, variable) => atMost[variable] ?? Infinity),
      rowLower: constraints.map((constraint) => constraint.atLeast ?? -Infinity),
      rowUpper: constraints.map((constraint) => constraint.atMost ?? Infinity),
      matrix: {
        ...size,
        format: "csr",
        starts,
        indices: terms.map(([variable]) => variable),
        values: terms.map(([, coefficient]) => coefficient),
      },
    });
    const { modelStatus } = model.run();
    const { optimal, infeasible, unbounded } = highs.constants.modelStatus;
    if (modelStatus === infeasible) return { status: "infeasible" };
    if (modelStatus !== optimal)
      return { status: modelStatus === unbounded ? "unbounded" : "unsolved" };
    const { colValue, rowDual } = model.getSolution();
    return {
      status: "optimal",
      value: model.getObjectiveValue(),
      variables: colValue.map((value) => Math.max(0, value)),
      prices: rowDual,
    };
  });
}
