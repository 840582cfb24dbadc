import { max } from "d3-array";
import { formatNumber } from "../../result/format";
import { InputError } from "../../trace/errors";
import type { Jobs } from "../../trace/jobs";
import { measuresOf } from "../../trace/series";
import {
  type EvenSeries,
  LOAD_AVERAGE,
  measureCalled,
  onGrid,
  sourceOf,
  trainingOf,
} from "../series/grid";
import type { HostTaskParameters } from "./declaration";

const MEMORY = /mem/i;
const CAPACITY = /capacity|total|provisioned|limit/i;
const UNUSED = /free|avail/i;
const PERCENT = /%|percent/i;

export interface Host {
  /** In competing tasks for each core. */
  load: EvenSeries;
  /** How the measure was made into that. */
  reading: string;
  memory?: EvenSeries;
  capacity?: number;
}

/** A host's load and memory, at the series' own interval. */
export function hostOf(samples: Jobs, parameters: HostTaskParameters): Host {
  const source = sourceOf(samples, parameters.series);
  const evenly = (measure: string) => onGrid(source, measure, source.interval);
  const raw = evenly(measureCalled(samples, parameters.load));
  if (raw.values.some((value) => value < 0))
    throw new InputError(
      `${raw.label} has negative values, so it is no load. Choose another measure.`,
    );
  const hosts = source.stretches.length;
  const full = parameters.full ?? fullLoadOf(raw, hosts);
  const proxy = LOAD_AVERAGE.test(raw.label)
    ? ""
    : " Use is only a proxy for load: it stops rising when the host is full.";

  const named = measuresOf(samples).filter((name) => MEMORY.test(samples.label(name)));
  const [used, total] = [false, true].map((isCapacity) =>
    named.find(
      (name) =>
        CAPACITY.test(samples.label(name)) === isCapacity && !UNUSED.test(samples.label(name)),
    ),
  );
  const measure =
    parameters.memory === undefined ? used : measureCalled(samples, parameters.memory);
  const memory = measure === undefined ? undefined : evenly(measure);
  const stated = () => {
    if (memory && PERCENT.test(memory.label)) return 100 * hosts;
    return total && measure === used ? evenly(total).values.at(-1) : undefined;
  };
  return {
    load: {
      ...raw,
      label: "Load per core",
      unit: "number",
      values: raw.values.map((value) => value / full),
    },
    reading: `The load is ${raw.label}, with ${formatNumber(full)} as one competing task for each core.${proxy}`,
    memory,
    capacity: parameters.capacity ?? stated(),
  };
}

/** A load average or a share as it is, a percentage over 100, and anything else over its peak in training. */
function fullLoadOf(raw: EvenSeries, hosts: number): number {
  const peak = max(raw.values.subarray(0, trainingOf(raw))) ?? 0;
  if (PERCENT.test(raw.label)) return 100 * hosts;
  if (LOAD_AVERAGE.test(raw.label) || peak <= hosts) return hosts;
  return Math.max(100 * hosts, peak);
}
