import { greatest } from "d3-array";
import type { RunView } from "../../../contracts/analysis";
import { DEMAND_STEP, type PackingCurves } from "../../../engines/cluster/packing";
import { linearAxis } from "../../../figures/charts/axes";
import type { Figure, LayerOf } from "../../../figures/figure";
import { findingsTable } from "../../../figures/findings";
import { columnsOf } from "../../../figures/table";
import { formatValue, listed } from "../../../trace/format";
import type { PackingParameters } from "./declaration";

export { run } from "./run";

type PackingRun = RunView<PackingParameters, PackingCurves>;

export function present(runs: PackingRun[]) {
  const { clock } = runs[0].jobs;
  const share = ({ result }: PackingRun) =>
    formatValue(result.values.gpuAllocation, "share", clock);
  const best = greatest(runs, ({ result }) => result.values.gpuAllocation) ?? runs[0];
  const others = runs.filter((each) => each !== best).map((each) => `${each.label} ${share(each)}`);
  const answer = `The placement ${best.label} hands out ${share(best)} of the GPUs, when jobs ask for ${best.parameters.demand} times as many as there are.`;
  return {
    figures: {
      fragmentation: curveFigure(
        runs,
        "fragmented",
        "GPUs lost to fragments",
        "Share of the GPUs that is free, but that a typical job could not use; lower is better",
      ),
      allocation: curveFigure(
        runs,
        "allocated",
        "GPUs allocated",
        "Share of the GPUs that jobs hold; higher is better",
      ),
    },
    tables: {
      findings: findingsTable(clock, {
        Packing: [
          answer,
          ...(others.length > 0 ? [`The others: ${listed.format(others)}.`] : []),
          best.result.notes[0],
        ],
      }),
      allocations: {
        id: "allocations",
        title: "GPUs allocated at the end",
        clock,
        columns: columnsOf({
          placement: ["Placement", "text"],
          demand: ["Demand", "ratio"],
          gpuAllocation: ["GPUs allocated", "share"],
          low: ["95% interval, from", "share"],
          high: ["To", "share"],
        }),
        rows: runs.map(({ label, parameters, result }) => ({
          placement: label,
          demand: parameters.demand,
          ...result.values,
        })),
        colours: runs.map(({ colour }) => colour),
      },
    },
  };
}

function curveFigure(
  runs: PackingRun[],
  id: keyof PackingCurves,
  label: string,
  hint: string,
): Figure {
  const layers = runs.map(({ label: name, colour, parameters, result }): LayerOf<"line"> => {
    const marks = result.model[id].map((y, step) => ({
      x: Math.min(parameters.demand, step * DEMAND_STEP),
      y,
    }));
    return { kind: "line", name, colour, plain: true, marks };
  });
  const marks = layers.flatMap((layer) => layer.marks);
  return {
    id,
    source: id,
    title: `${label} against demand`,
    hint,
    clock: runs[0].jobs.clock,
    x: linearAxis(
      "GPUs asked for, over the cluster's",
      "share",
      marks.map(({ x }) => x),
    ),
    y: linearAxis(
      label,
      "share",
      marks.map(({ y }) => y),
    ),
    layers,
    legend: true,
    titledAxes: true,
  };
}
