import { anomalyFlags } from "../../../figures/charts/anomaly-marks";
import { orderAxis } from "../../../figures/charts/axes";
import { binned, uncoveredNote, type Weight } from "../../../figures/charts/binning";
import { sizeClasses } from "../../../figures/charts/dimensions";
import { countedBars, missingNote, unknownNote } from "../../../figures/charts/histogram";
import { jobScatter } from "../../../figures/charts/job-scatter";
import type { Figure } from "../../../figures/figure";
import type { Viewport } from "../../../figures/presentation";
import type { Selection } from "../../../query/selection";
import type { Jobs } from "../../../trace/jobs";
import type { SummaryParameters } from "./declaration";

const MOST_PERIODS = 240;

export function submissionsFigure(jobs: Jobs, selection: Selection, weight: Weight): Figure {
  const cut = binned(jobs, "submit", { bins: MOST_PERIODS }, "overview");
  const { layers, y } = countedBars(jobs, selection, "submit", cut, weight);
  const label = `${y.label} per ${cut.period}`;
  return {
    id: "submissions",
    source: "submit",
    title: "Submissions",
    hint: label + uncoveredNote(jobs),
    tip: "Drag to select; the whole workload stays in grey",
    clock: jobs.clock,
    x: cut.axis,
    y: { ...y, label },
    layers: [...layers, ...anomalyFlags(jobs)],
    brush: { x: cut.brush },
  };
}

export function processorsFigure(jobs: Jobs, selection: Selection, weight: Weight): Figure {
  const sizes = sizeClasses(jobs);
  const bars = countedBars(jobs, selection, "processors", sizes, weight);
  return {
    id: "processors",
    source: "processors",
    title: "Processors",
    hint: `${bars.y.label} by size, up to and including${unknownNote(jobs, "processors")}`,
    clock: jobs.clock,
    x: sizes.axis,
    ...bars,
    brush: { x: sizes.brush },
    missing: missingNote(jobs, "processors"),
  };
}

export function runtimeBySubmission(
  jobs: Jobs,
  selection: Selection,
  { along, scale }: SummaryParameters,
  viewport: Viewport,
): Figure {
  const x =
    along === "job" ? orderAxis(jobs) : binned(jobs, "submit", { bins: MOST_PERIODS }, "overview");
  const y = binned(jobs, "runtime", { scale }, "dots");
  return {
    ...jobScatter(jobs, selection, { id: "runtime-by-submission", x, y }, viewport),
    title: "Run time by submission",
    missing: missingNote(jobs, "runtime"),
  };
}
