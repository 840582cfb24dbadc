import { max } from "d3-array";
import { InputError } from "../../trace/errors";
import { counted, formatNumber } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { measuresOf } from "../../trace/series";
import { type EvenSeries, evenSeries, onGrid, trainingLength, whyUnusable } from "./grid";
import { ceilingOf, LOAD_AVERAGE, measureCalled, PERCENT, seriesNames, sourceOf } from "./source";

const MEMORY = /mem|(^|[^a-z])ram([^a-z]|$)/i;
const CAPACITY = /capacity|total|provisioned|limit/i;
const NOT_USE = /free|avail|gps|bandwidth/i;

/** Unset options are inferred from the samples. */
type Reading = Partial<
  Record<"series" | "load" | "memory", string> & Record<"step" | "full" | "capacity", number>
>;

interface Memory {
  memory?: EvenSeries;
  capacity?: number;
  /** Why there is no `memory`. */
  lack?: string;
}

export interface Host extends Memory {
  /** In competing tasks for each core. */
  load: EvenSeries;
  /** Sentences that say how the measure was converted to a load. */
  reading: string;
}

/** One host's load and memory, on the same steps. */
export function hostOf(samples: Jobs, parameters: Reading, title?: string): Host {
  const names = seriesNames(samples);
  const { series = names[0] } = parameters;
  const measure = measureCalled(samples, parameters.load);
  const source = sourceOf(samples, measure, series);
  const raw = evenSeries(source, parameters.step ?? source.interval);
  if (raw.values.some((value) => value < 0))
    throw new InputError(
      `${raw.label} has negative values, so it cannot be a load. Choose another measure.`,
    );
  const label = samples.label(measure);
  const isAverage = LOAD_AVERAGE.test(label) && !PERCENT.test(label);
  const full = parameters.full ?? (isAverage ? 1 : fullUseOf(raw, label));
  const reading = [
    names.length > 1 &&
      `The host is ${series}, one of ${counted(names.length, "series", "series")}.`,
    `The load is ${label}, with ${formatNumber(full)} as one competing task for each core.`,
    isAverage &&
      !parameters.full &&
      "If it counts the tasks of several cores, give their number as the full load.",
    !isAverage && "Use is only a proxy for load: it stops rising when the host is full.",
  ];
  return {
    load: {
      ...raw,
      label: "Load per core",
      unit: "number",
      values: raw.values.map((value) => value / full),
      ceiling: ceilingOf(source, series ?? title) / full,
    },
    reading: reading.filter(Boolean).join(" "),
    ...memoryOf(samples, { ...parameters, series }, raw),
  };
}

/** A percentage is full at 100, a share at 1, and anything larger at its peak in training. */
function fullUseOf(use: EvenSeries, label: string): number {
  const peak = max(use.values.subarray(0, trainingLength(use))) ?? 0;
  if (PERCENT.test(label)) return 100;
  return peak <= 1 ? 1 : Math.max(100, peak);
}

function memoryOf(samples: Jobs, parameters: Reading, load: EvenSeries): Memory {
  const named = (isCapacity: boolean) =>
    measuresOf(samples).find((name) => {
      const label = samples.label(name);
      return MEMORY.test(label) && CAPACITY.test(label) === isCapacity && !NOT_USE.test(label);
    });
  const [used, total] = [named(false), named(true)];
  const measure =
    parameters.memory === undefined ? used : measureCalled(samples, parameters.memory);
  if (measure === undefined)
    return {
      lack: "No measure is named as memory in use. Choose one to learn whether the task fits.",
    };
  const source = sourceOf(samples, measure, parameters.series);
  const memory = { ...onGrid(source, load), ceiling: ceilingOf(source) };
  const lack = whyUnusable(memory);
  if (lack) return { lack: `${lack} Choose a longer step to learn whether the task fits.` };
  const stated = () => {
    if (PERCENT.test(samples.label(measure))) return 100;
    if (!total || measure !== used) return undefined;
    // A machine that is switched off may report a capacity of 0.
    return sourceOf(samples, total, parameters.series).values.findLast((value) => value > 0);
  };
  return { memory, capacity: parameters.capacity ?? stated() };
}
