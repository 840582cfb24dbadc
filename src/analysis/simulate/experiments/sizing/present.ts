import type { Presentation, Shown } from "../../../../result/analysis";
import { formatDuration } from "../../../../result/format";
import { snugAxis } from "../../../charts/axes";
import { metricFigure } from "../../../experiments/curves";
import { METRICS } from "../../values";
import { contendersIn } from "../contenders";
import type { Trials } from "../trials";
import type { SizingParameters } from "./declaration";
import type { Search } from "./run";

export function present([{ jobs, parameters, result }]: Shown<
  SizingParameters,
  Trials<Search>
>[]): Presentation {
  const { metric, target } = parameters;
  const searches = contendersIn(parameters.policies, parameters).map((each, part) => ({
    ...each,
    tried: result.model[part]?.tried ?? [],
  }));
  const x = snugAxis(
    METRICS.processors,
    searches.flatMap(({ tried }) => tried.map(({ processors }) => processors)),
  );
  const frame = (id: string, hint: string) => ({ id, hint, clock: jobs.clock, x });
  const curves = (id: typeof metric | "utilisation") =>
    searches.map((each) => ({
      ...each,
      marks: each.tried.map((metrics) => ({ x: metrics.processors, y: metrics[id] })),
    }));
  const line = {
    name: "Target",
    colour: "ink" as const,
    guide: true,
    marks: [x.from, x.to].map((end) => ({ x: end, y: target })),
  };
  return {
    stats: [],
    tables: result.tables,
    figures: [
      metricFigure(
        frame(
          "sizing-wait",
          `On each machine that was tried; the level line is the target, ${formatDuration(target)}`,
        ),
        METRICS[metric],
        [line, ...curves(metric)],
      ),
      metricFigure(
        frame("sizing-utilisation", "What shorter waits cost in idle processors"),
        METRICS.utilisation,
        curves("utilisation"),
      ),
    ],
  };
}
