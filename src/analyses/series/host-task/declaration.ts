import { declareAnalysis } from "../../../contracts/analysis";
import { seriesParameter, stepParameter } from "../../../contracts/common-parameters";
import { parameter } from "../../../contracts/parameters";
import { RUNNING_TIME } from "../../../contracts/references";
import { measureCalled, seriesNames, sourceOf } from "../../../engines/series/source";
import { formatDuration } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { sampleColumns } from "../../../trace/series";
import { z } from "../../../trace/zod";
import { checkBareStep, refuseBareDuration } from "../bare-durations";

function checkBare(samples: Jobs, parameters: HostTaskParameters, bare: string[]): void {
  const { load, series = seriesNames(samples)[0], runtime } = parameters;
  const { interval } = sourceOf(samples, measureCalled(samples, load), series);
  const { step = interval } = parameters;
  if (bare.includes("step")) checkBareStep(step, interval);
  if (runtime && bare.includes("runtime") && runtime < step / 10)
    refuseBareDuration(
      "runtime",
      runtime,
      `which is under a tenth of a step of ${formatDuration(step)}`,
      step,
    );
}

const parameters = z.object({
  runtime: parameter(z.number().positive().optional(), {
    label: "Time when alone",
    unit: "duration",
    help: "How long the task takes on an idle host. If unset, ten steps, or fewer on a short series.",
  }),
  load: parameter(z.string().optional(), {
    label: "Load",
    takes: "a measure",
    help: "A load average, or CPU use in its place. If unset, the measure that looks most like one.",
  }),
  series: seriesParameter("the first"),
  full: parameter(z.number().positive().optional(), {
    label: "Full load",
    help: "The value that means one competing task for each core: the cores for a load average, or 100 for a percentage. If unset, it is inferred from the measure.",
  }),
  memory: parameter(z.string().optional(), {
    label: "Memory",
    takes: "a measure",
    help: "The measure of memory in use. If unset, it is found by its name.",
  }),
  demand: parameter(z.number().min(0).default(0), {
    label: "Task's memory",
    help: "The memory that the task needs, in the unit of the memory measure.",
  }),
  capacity: parameter(z.number().positive().optional(), {
    label: "Capacity",
    help: "The host's memory, in the same unit. If unset, a measure whose name indicates a capacity, or 100 for a percentage.",
  }),
  confidence: parameter(z.number().min(0.5).max(0.999).default(0.95), {
    label: "Confidence",
    help: "The confidence level of the running-time interval and of the memory bound.",
  }),
  step: stepParameter("the load's own interval"),
  order: parameter(z.int().min(1).max(64).default(16), {
    label: "Order",
    help: "The order of the autoregression, limited to a tenth of the history's length.",
  }),
  window: parameter(z.int().min(10).max(10_000).default(2000), {
    label: "Window",
    help: "How many of the latest steps each forecast is fitted to.",
  }),
  discount: parameter(z.number().min(0).default(0), {
    label: "Discount",
    unit: "duration",
    help: "The time in which a newly woken process loses its priority, such as 4.5 s. 0 turns it off.",
  }),
});
export type HostTaskParameters = z.output<typeof parameters>;

export const hostTask = declareAnalysis({
  id: "host-task",
  title: "Task on a host",
  question: "How long will a task take on this shared host, and will it fit?",
  takes: ["series"],
  inputs: { series: "A host's load and, if it has it, its memory in use" },
  parameters,
  values: {
    runtime: { label: "Time when alone", unit: "duration" },
    expected: { label: "Expected running time", unit: "duration" },
    low: { label: "Running-time interval, from", unit: "duration" },
    high: { label: "Running-time interval, to", unit: "duration" },
    tasks: { label: "Tasks replayed", unit: "count" },
    coverage: { label: "Tasks within their interval", unit: "share" },
    span: { label: "Mean interval width", unit: "duration" },
    peak: { label: "Bound on the memory in use", unit: "number" },
    headroom: { label: "Memory to spare with the task", unit: "number" },
  },
  columns: {},
  keeps: "latest",
  reads: (_, samples) => sampleColumns(samples),
  checkBare,
  method: () => "forecast a task's running time from the host's load, after Dinda",
  cites: () => [RUNNING_TIME],
});
