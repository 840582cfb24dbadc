import type { RunView } from "../../../../contracts/analysis";
import { poolsOf } from "../../../../engines/scheduling/pools";
import { tightAxis } from "../../../../figures/charts/axes";
import { metricFigure } from "../../../../figures/charts/metric-curves";
import type { Figure } from "../../../../figures/figure";
import { findingsAndOthers } from "../../../../figures/findings";
import type { Measure } from "../../../../trace/columns";
import { formatDuration } from "../../../../trace/format";
import { withVerdict } from "../../on-nodes/fidelity";
import { METRICS } from "../../values";
import { comparedPolicies } from "../compared-policies";
import type { Trials } from "../trials";
import type { SizingParameters } from "./declaration";
import { sizedOnNodes } from "./on-nodes";
import type { Search } from "./search";

export { parts, run } from "./run";

const MAX_POOLS_DRAWN = 8;

type SizingRun = RunView<SizingParameters, Trials<Search>>;

export function present([run]: SizingRun[]) {
  if (run.parameters.machine === "nodes") {
    const verdict = Object.values(run.result.model).find((part) => part?.enough.verdict)?.enough
      .verdict;
    const figures = figuresOf(run, 0, {
      label: sizedOnNodes(run.jobs, run.parameters).label,
      unit: "count",
    });
    return {
      tables: findingsAndOthers(run.result.tables),
      figures: { all: figures.map((each) => withVerdict(each, verdict)) },
    };
  }
  const { pools } = poolsOf(run.jobs, run.parameters);
  const figures = pools
    .slice(0, MAX_POOLS_DRAWN)
    .flatMap(({ name }, pool) =>
      figuresOf(run, pool).map((figure) =>
        pools.length > 1 ? { ...figure, title: `${figure.title} (${name})` } : figure,
      ),
    );
  return { tables: findingsAndOthers(run.result.tables), figures: { all: figures } };
}

function figuresOf(
  { jobs, parameters, result }: SizingRun,
  pool: number,
  size: Measure = METRICS.processors,
): Figure[] {
  const { metric, target } = parameters;
  const searches = comparedPolicies(parameters.policies, parameters).map((each, part) => ({
    ...each,
    tried: (result.model[part]?.pools?.[pool] ?? result.model[part])?.tried ?? [],
  }));
  const x = tightAxis(
    size,
    searches.flatMap(({ tried }) => tried.map(({ nodes, processors }) => nodes ?? processors)),
  );
  const frame = (id: string, label: string, hint: string) => ({
    title: `${label} against machine size`,
    id: pool > 0 ? `${id}-${pool + 1}` : id,
    hint,
    clock: jobs.clock,
    x,
  });
  const curves = (id: typeof metric | "utilisation") =>
    searches.map((each) => ({
      ...each,
      marks: each.tried.map((metrics) => ({
        x: metrics.nodes ?? metrics.processors,
        y: metrics[id],
      })),
    }));
  const line = {
    name: "Target",
    colour: "ink" as const,
    guide: true,
    marks: [x.from, x.to].map((end) => ({ x: end, y: target })),
  };
  return [
    metricFigure(
      frame(
        "sizing-wait",
        METRICS[metric].label,
        `One point per size tried; the horizontal line is the target, ${formatDuration(target)}`,
      ),
      METRICS[metric],
      [line, ...curves(metric)],
    ),
    metricFigure(
      frame("sizing-utilisation", "Utilisation", "One point per size tried"),
      METRICS.utilisation,
      curves("utilisation"),
    ),
  ];
}
