import { range } from "d3-array";
import { anomalyFlags } from "../../../figures/charts/anomaly-marks";
import { bandAxis, orderAxis, quantityName } from "../../../figures/charts/axes";
import { binned, uncoveredNote, type Weight, weighting } from "../../../figures/charts/binning";
import { sizeClasses } from "../../../figures/charts/dimensions";
import { countedBars, missingNote, unknownNote } from "../../../figures/charts/histogram";
import { jobScatter } from "../../../figures/charts/job-scatter";
import type { Figure } from "../../../figures/figure";
import type { Viewport } from "../../../figures/presentation";
import { tallyOf } from "../../../query/aggregates";
import type { Selection } from "../../../query/selection";
import { counted, formatValue, inSentence } from "../../../trace/format";
import { hoursOfWeek, type Jobs } from "../../../trace/jobs";
import type { Resource } from "../../../trace/resources";
import type { SummaryParameters } from "./declaration";

const MAX_PERIODS = 240;

export function submissionsFigure(jobs: Jobs, selection: Selection, weight: Weight): Figure {
  const cut = binned(jobs, "submit", { bins: MAX_PERIODS });
  const { layers, y } = countedBars(jobs, selection, "submit", cut, weight);
  const label = `${y.label} per ${cut.period}`;
  return {
    id: "submissions",
    source: "submit",
    title: "Submissions over time",
    hint: label + uncoveredNote(jobs),
    tip: "Drag to select; the whole workload stays in grey",
    clock: jobs.clock,
    x: cut.axis,
    y: { ...y, label },
    layers: [...layers, ...anomalyFlags(jobs)],
    brush: { x: cut.brush },
  };
}

export function sizeFigure(
  jobs: Jobs,
  selection: Selection,
  resource: Resource,
  weight: Weight,
): Figure {
  const { size } = resource;
  const sizes = sizeClasses(jobs, resource);
  const bars = countedBars(jobs, selection, size, sizes, weight);
  return {
    id: size,
    source: size,
    title: `${bars.y.label} by ${inSentence(quantityName(size, jobs.label(size)))}`,
    hint: `Each bin is labelled with its ${sizes.axis.label.endsWith("from") ? "least" : "largest"} size${unknownNote(jobs, size)}`,
    clock: jobs.clock,
    x: sizes.axis,
    ...bars,
    brush: { x: sizes.brush },
    missing: missingNote(jobs, size),
  };
}

export function runtimeBySubmission(
  jobs: Jobs,
  selection: Selection,
  { along, scale }: SummaryParameters,
  viewport: Viewport,
): Figure {
  const x = along === "job" ? orderAxis(jobs) : binned(jobs, "submit", { bins: MAX_PERIODS });
  const y = binned(jobs, "runtime", { scale });
  return {
    ...jobScatter(jobs, selection, { id: "runtime-by-submission", x, y }, viewport),
    title: `Run time against submission ${along === "job" ? "order" : "time"}`,
    missing: missingNote(jobs, "runtime"),
  };
}

const ID = "week";
const [HOURS, DAYS] = [24, 7];

export function weekFigure(jobs: Jobs, selection: Selection, weight: Weight): Figure {
  const { weights, ...measure } = weighting(jobs, weight);
  const { clock } = jobs;
  const [counts, selected] = [selection.rows(ID), selection.rows()].map((rowSet) =>
    tallyOf(rowSet, hoursOfWeek(jobs), HOURS * DAYS, weights),
  );
  const days = range(DAYS).map((day) => formatValue(day + 1, "weekday", clock));
  const marks = Array.from(counts, (value, cell) => {
    const [column, row] = [cell % HOURS, Math.floor(cell / HOURS)];
    return {
      column,
      row,
      value,
      faded: selected[cell] < value,
      note: [`${days[row]}, ${column}:00 – ${column + 1}:00`],
      select: `weekday == ${row + 1} && hour == ${column}`,
    };
  });
  return {
    id: ID,
    source: ID,
    title: `${measure.label} by hour and weekday`,
    hint: `${measure.label} submitted, ${clock.origin === null ? "counted from the log's time zero" : clock.zone}`,
    clock,
    x: bandAxis("Hour", range(HOURS).map(String)),
    y: bandAxis("Weekday", days, "down"),
    layers: [
      {
        kind: "heat",
        name: `0 to ${counted(Math.max(...counts), inSentence(measure.label).slice(0, -1))}`,
        colour: "selected",
        measure,
        marks,
      },
    ],
    brush: {
      x: { field: "hour", unit: "count", stops: range(HOURS + 1) },
      y: { field: "weekday", unit: "weekday", stops: range(DAYS + 1), values: range(1, DAYS + 2) },
    },
  };
}
