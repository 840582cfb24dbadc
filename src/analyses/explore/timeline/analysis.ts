import type { RunView } from "../../../contracts/analysis";
import { anomalyFlags } from "../../../figures/charts/anomaly-marks";
import { linearAxis } from "../../../figures/charts/axes";
import { uncoveredNote, weighting } from "../../../figures/charts/binning";
import { splitBy, stackedBars } from "../../../figures/charts/categories";
import { countedBars, missingNote } from "../../../figures/charts/histogram";
import { subsetsWithin } from "../../../figures/charts/subsets";
import type { Figure, LayerOf } from "../../../figures/figure";
import { statsOf } from "../../../figures/presentation";
import type { RowSet } from "../../../query/row-set";
import type { Measure } from "../../../trace/columns";
import { counted, inSentence } from "../../../trace/format";
import { groupingFields } from "../../../trace/grouping-names";
import { type TimelineParameters, VALUES } from "./declaration";
import { type Loads, loadsOf } from "./loads";
import { meansOf } from "./run";

export { run } from "./run";

type TimelineRun = RunView<TimelineParameters, null>;

const SOURCE = "submit";

interface Curve extends Measure {
  id: string;
  title: string;
  hint: string;
  needs: string;
  of(rows?: RowSet): Float64Array;
  /** If set, values are plotted as shares of this, with a line at 100%. */
  capacity?: number | null;
}

export function present([view]: TimelineRun[]) {
  const { jobs, selection, parameters, result } = view;
  const loads = loadsOf(jobs, parameters.bins);
  const { period } = loads.periods;
  const capacity = jobs.machineSize;
  const inProcessors = {
    needs: "coreHours",
    capacity,
    unit: capacity ? "share" : "number",
  } as const;
  const ofWhat = capacity
    ? `as a share of ${counted(capacity, "processor")}`
    : "in processors; set the capacity in the import report to see percentages";
  const starts = jobs.has("wait") ? "" : "; the log has no waits, so jobs start when submitted";
  const curves: Curve[] = [
    {
      id: "utilisation",
      title: "Utilisation over time",
      label: capacity ? "Utilisation" : "Processors in use",
      hint: `Mean use per ${period}, ${ofWhat}${starts}`,
      of: loads.busy,
      ...inProcessors,
    },
    {
      id: "offered",
      title: "Offered load over time",
      label: "Offered load",
      hint: `Work submitted per ${period}, ${ofWhat}`,
      of: loads.offered,
      ...inProcessors,
    },
    {
      id: "waiting",
      title: "Queue length over time",
      label: "Jobs waiting",
      unit: "number",
      hint: `Mean number of jobs waiting, per ${period}`,
      needs: "wait",
      of: loads.waiting,
    },
    {
      id: "users",
      title: "Active users over time",
      label: "Users",
      unit: "count",
      hint: `Number of users who submit a job, per ${period}`,
      needs: "user",
      of: loads.users,
    },
  ];
  return {
    stats: statsOf(VALUES, result.values, selection.rows() && meansOf(jobs, selection.rows())),
    figures: {
      stacked: stackedFigure(view, loads),
      curves: curves.map((curve) => curveFigure(view, loads, curve)),
    },
    notes: result.notes,
  };
}

function stackedFigure(
  { jobs, selection, parameters: { by, weight } }: TimelineRun,
  { periods }: Loads,
): Figure {
  const { label, unit, weights } = weighting(jobs, weight);
  const perPeriod = `${label} per ${periods.period}`;
  const frame = {
    id: "stacked",
    source: SOURCE,
    clock: jobs.clock,
    x: periods.axis,
    brush: { x: periods.brush },
  };
  if (!groupingFields(by).every((field) => jobs.has(field))) {
    const { layers, y } = countedBars(jobs, selection, SOURCE, periods, weight);
    return {
      ...frame,
      title: "Submissions over time",
      hint: perPeriod + uncoveredNote(jobs),
      y,
      layers: [...layers, ...anomalyFlags(jobs)],
    };
  }
  const split = splitBy(jobs, by);
  const { layers, heights } = stackedBars(split, periods, selection.rows(SOURCE), weights);
  return {
    ...frame,
    title: `Submissions by ${inSentence(split.label)}`,
    hint: `${perPeriod}, stacked${uncoveredNote(jobs)}`,
    tip: "Click a colour or drag to select",
    y: linearAxis(perPeriod, unit, heights),
    layers: [...layers, ...anomalyFlags(jobs)],
    legend: true,
  };
}

function curveFigure(
  { jobs, selection }: TimelineRun,
  { periods, edges }: Loads,
  curve: Curve,
): Figure {
  const { id, title, hint, label, unit, needs, capacity } = curve;
  const layers = subsetsWithin(selection.rows(SOURCE)).map(
    ({ name, colour, rowSet }): LayerOf<"line"> => {
      const marks = Array.from(curve.of(rowSet), (value, i) => ({
        x: (edges[i] + edges[i + 1]) / 2,
        y: value / (capacity ?? 1),
        note: periods.bins[i].note,
      }));
      return { kind: "line", name: selection.rows(SOURCE) ? name : label, colour, marks };
    },
  );
  const { from, to } = periods.axis;
  const full: LayerOf<"line">[] = capacity
    ? [
        {
          kind: "line",
          name: "Capacity",
          colour: "ink",
          guide: true,
          marks: [from, to].map((x) => ({ x, y: 1 })),
        },
      ]
    : [];
  return {
    id,
    source: SOURCE,
    title,
    hint,
    clock: jobs.clock,
    x: { ...periods.axis, label: "Time" },
    y: linearAxis(
      label,
      unit,
      [...layers, ...full].flatMap(({ marks }) => marks.map(({ y }) => y - 1e-9)),
    ),
    layers: [...layers, ...full],
    brush: { x: periods.brush },
    missing: missingNote(jobs, needs),
  };
}
