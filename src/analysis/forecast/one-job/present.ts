import type { Presentation, Shown } from "../../../result/analysis";
import type { Figure, Layer } from "../../../result/figure";
import { lineOf } from "../../charts/lines";
import { DENSITY_HINT, onDensityAxes } from "../density";
import type { JobParameters } from "./declaration";
import type { Densities } from "./run";

const MARKED = [
  ["runtime", "Actual run time", "alert"],
  ["requestedTime", "Request", "ink"],
] as const;

export function present([{ jobs, result }]: Shown<JobParameters, Densities>[]): Presentation {
  const { row, name, curves } = result.model;
  const marked = MARKED.map(([field, name, colour]) => ({
    name,
    colour,
    x: jobs.numbers(field)[row],
  })).filter(({ x }) => x > 0);
  const { curves: cut, ...axes } = onDensityAxes(
    curves.map(({ marks }) => marks),
    marked.map(({ x }) => x),
  );
  const figure: Figure = {
    id: "density",
    source: "density",
    title: `${name}: the forecast distributions`,
    hint: DENSITY_HINT,
    clock: jobs.clock,
    ...axes,
    titledAxes: true,
    legend: true,
    layers: [
      ...curves.map(({ predictor }, i) => lineOf({ label: predictor, colour: i }, cut[i])),
      ...marked.map(
        ({ x, ...look }): Layer => ({
          kind: "markers",
          ...look,
          marks: [{ x, note: [look.name] }],
        }),
      ),
    ],
  };
  return { stats: [], tables: result.tables, figures: [figure] };
}
