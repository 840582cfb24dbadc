import type { RunView } from "../../../contracts/analysis";
import { anomalyFlags } from "../../../figures/charts/anomaly-marks";
import { linearAxis } from "../../../figures/charts/axes";
import { uncoveredNote, weighting } from "../../../figures/charts/binning";
import { categorySubsets, splitBy, stackedBars } from "../../../figures/charts/categories";
import { countedBars, missingNote } from "../../../figures/charts/histogram";
import { subsetsWithin } from "../../../figures/charts/subsets";
import type { Figure, LayerOf } from "../../../figures/figure";
import { statsOf } from "../../../figures/presentation";
import type { RowSet } from "../../../query/row-set";
import type { Measure } from "../../../trace/columns";
import { capitalised, counted, inSentence } from "../../../trace/format";
import { groupingFields } from "../../../trace/grouping-names";
import { type TimelineParameters, valuesFor } from "./declaration";
import { type Loads, loadsOf } from "./loads";
import { machineOf, meansOf } from "./run";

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
  capacity?: number;
}

export function present([view]: TimelineRun[]) {
  const { jobs, selection, parameters, result } = view;
  const machine = machineOf(jobs, parameters);
  const { resource } = machine;
  const loads = loadsOf(jobs, resource, parameters.bins);
  const { period } = loads.periods;
  const capacity = machine.capacity || undefined;
  const inUnits = {
    needs: resource.hours,
    capacity,
    unit: capacity ? "share" : "number",
  } as const;
  const ofWhat = capacity
    ? `as a share of ${counted(capacity, resource.one, resource.many)}`
    : `in ${resource.many}; set the capacity to see percentages`;
  const starts = jobs.has("wait") ? "" : "; the log has no waits, so jobs start when submitted";
  const curves: Curve[] = [
    {
      id: "utilisation",
      title: "Utilisation over time",
      label: capacity ? "Utilisation" : `${capitalised(resource.many)} in use`,
      hint: `Mean use per ${period}, ${ofWhat}${starts}`,
      of: loads.busy,
      ...inUnits,
    },
    {
      id: "offered",
      title: "Offered load over time",
      label: "Offered load",
      hint: `Work submitted per ${period}, ${ofWhat}`,
      of: loads.offered,
      ...inUnits,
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
      id: "waits",
      title: "Waits over time",
      label: "Mean wait",
      unit: "duration",
      hint: `Mean wait of the jobs submitted, per ${period}`,
      needs: "wait",
      of: loads.meanWait,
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
    stats: statsOf(
      valuesFor(resource.many),
      result.values,
      selection.rows() && meansOf(jobs, machine, selection.rows()),
    ),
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
  { jobs, selection, parameters: { split } }: TimelineRun,
  { periods, edges }: Loads,
  curve: Curve,
): Figure {
  const { id, title, hint, label, unit, needs, capacity } = curve;
  const rows = selection.rows(SOURCE);
  const classes = split ? splitBy(jobs, split) : undefined;
  const layers = (classes ? categorySubsets(classes, rows) : subsetsWithin(rows)).map(
    ({ name, colour, rowSet }): LayerOf<"line"> => {
      const marks = Array.from(curve.of(rowSet), (value, i) => ({
        x: (edges[i] + edges[i + 1]) / 2,
        y: value / (capacity ?? 1),
        note: periods.bins[i].note,
      }));
      return { kind: "line", name: rows || classes ? name : label, colour, marks };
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
    title: classes ? `${title}, by ${inSentence(classes.label)}` : title,
    legend: classes && true,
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
