import { range, shuffler } from "d3-array";
import { hostOf } from "../../engines/series/host";
import { measureCalled } from "../../engines/series/source";
import { cached } from "../../math/cache";
import { HOUR, MINUTE } from "../../math/calendar";
import type { Random } from "../../math/random";
import { InputError } from "../../trace/errors";
import { counted, formatDuration, listed } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { isJobTrace, measuresOf, seriesRowsOf } from "../../trace/series";
import type { Source } from "../frame/sources";
import type { TrialContext } from "../frame/study";
import { CARBON } from "./parameters";

const MOST_SERIES = 500;
const TITLES_NAMED = 2;
/** The steps to try: a series' own interval, and then longer ones if it is too uneven. */
const STEPS = [undefined, 5 * MINUTE, HOUR];

/** One machine's use at even steps, with its gaps closed up. */
export interface Usage {
  name: string;
  /** The label of the column that `cpu` is from. */
  measure: string;
  step: number;
  /** 1 is full use, or one competing task for each core. */
  cpu: Float64Array;
  /** In the series' own unit. */
  memory?: Float64Array;
}

export interface Usages {
  machines: Usage[];
  /** Describes the series, followed by the study's `treatment` of them. */
  source(input: string, treatment: string): Source;
}

/** The machines in all the series that a study was given, if it was given any. */
export function usagesOf({ jobs, title, inputs }: TrialContext): Usages | undefined {
  const datasets = [...(isJobTrace(jobs) ? [] : [{ jobs, title }]), ...inputs];
  if (datasets.length === 0) return undefined;
  // The order in which files were opened must not change the result.
  datasets.sort((a, b) => a.title.localeCompare(b.title, "en", { numeric: true }));
  const read = datasets.flatMap((each) => machinesIn(each.jobs, each.title));
  const machines = read.filter((each) => typeof each !== "string");
  const faults = read.filter((each) => typeof each === "string");
  if (machines.length === 0) throw new InputError(`No series can be used. ${faults[0]}`);
  const titles = datasets.map((each) => each.title);
  const more = titles.length - TITLES_NAMED;
  const named = more > 1 ? [...titles.slice(0, TITLES_NAMED), `${more} more`] : titles;
  const leftOut =
    faults.length > 0
      ? `; ${counted(faults.length, "other is", "others are")} too short or sparse`
      : "";
  return {
    machines,
    source: (input, treatment) => ({
      input,
      standing: "measured",
      detail: `${counted(machines.length, "series", "series")} of ${listed.format(named)}, ${treatment}${leftOut}; CPU use is ${listed.format(new Set(machines.map(({ measure }) => `"${measure}"`)))}`,
    }),
  };
}

/** Each series' usage or, if it cannot be used, the reason. */
const machinesIn = cached((samples: Jobs, title: string): (Usage | string)[] => {
  if (samples.unit("time") !== "time" || measuresOf(samples).length === 0)
    throw new InputError(`${title} is not a series. Give the CPU use of some machines over time.`);
  if (samples.count === 0) return [`The rules leave no samples of ${title}.`];
  const { codes, texts } = samples.texts("series");
  const measure = measureCalled(samples);
  if (CARBON.test(samples.label(measure)))
    throw new InputError(
      `${title} is a carbon intensity. Give the CPU use of some machines instead.`,
    );
  return seriesRowsOf(codes)
    .slice(0, MOST_SERIES)
    .map(({ code, first, end }) => {
      const series = samples.subset(Uint32Array.from(range(first, end)));
      return usageOf(series, texts[code] ?? title, series.has(measure) ? measure : undefined);
    });
});

function usageOf(samples: Jobs, name: string, measure?: string): Usage | string {
  const faults: string[] = [];
  for (const step of STEPS) {
    try {
      const { load, memory } = hostOf(samples, { load: measure, step });
      const measured = (values: Float64Array) => values.filter((_, i) => load.measured[i]);
      return {
        name,
        measure: samples.label(measure ?? measureCalled(samples)),
        step: load.step,
        cpu: measured(load.values),
        memory: memory && measured(memory.values),
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(`${name}: ${error.message}`);
    }
  }
  return faults[0];
}

/** Some of a machine's steps. */
export function stretchOf(usage: Usage, first: number, end: number): Usage {
  return {
    ...usage,
    cpu: usage.cpu.subarray(first, end),
    memory: usage.memory?.subarray(first, end),
  };
}

/**
 * Up to `most` non-overlapping stretches of `seconds` each. Every series gives one before any gives
 * a second. A shorter series is taken whole.
 */
export function stretchesIn(usages: Usages, seconds: number, most: number, random: Random) {
  const byMachine = usages.machines.map((usage) => {
    const steps = Math.max(1, Math.round(seconds / usage.step));
    return range(Math.max(1, Math.floor(usage.cpu.length / steps))).map((i) =>
      stretchOf(usage, i * steps, (i + 1) * steps),
    );
  });
  const shuffle = shuffler(random);
  const all =
    byMachine.flat().length > most ? shuffle(byMachine.map((each) => shuffle(each))) : byMachine;
  const stretches = all
    .flatMap((each) => each.map((stretch, turn) => ({ stretch, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, most)
    .map(({ stretch, turn }) => ({
      ...stretch,
      name: turn > 0 ? `${stretch.name} (${turn + 1})` : stretch.name,
    }));
  const treatment = `cut into ${counted(stretches.length, "stretch", "stretches")} of up to ${formatDuration(seconds)}`;
  return { stretches, treatment };
}
