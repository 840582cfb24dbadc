import { greatest, groups, max, maxIndex, range, sort, sum } from "d3-array";
import { calendarOf, DAY, HOUR } from "../../math/calendar";
import { gather } from "../../math/order";
import { normalDraws, portableExp, type Random } from "../../math/random";
import { didYouMean, InputError } from "../../trace/errors";
import { counted, formatNumber, listed } from "../../trace/format";
import { assumed, type Source } from "../frame/sources";
import type { TrialContext } from "../frame/study";
import { peakOf } from "../inputs/overlaps";
import { fromTrace, jobName, type Slice, sliceOf } from "../inputs/slice";
import { tableOf } from "../inputs/table-rows";
import { REGIONS } from "../inputs/tables";
import type { Assumptions } from "./declaration";
import { Intensity } from "./intensity";
import { aligned, regionSeries } from "./series";
import type { Region, Task } from "./shifting";

const MOST_HOURS = 200_000;
/** The hourly autocorrelation of the synthetic weather. */
const PERSISTENCE = 0.97;

/** The mean in g/kWh and, as shares of it, the noon dip, the evening rise and the weather's deviation. */
const SYNTHETIC_GRIDS = {
  "Synthetic coal": [600, 0.08, 0.06, 0.08],
  "Synthetic solar": [300, 0.6, 0.2, 0.08],
  "Synthetic wind": [250, 0.05, 0.12, 0.4],
  "Synthetic gas": [400, 0.03, 0.08, 0.05],
};

function syntheticCurve(
  [mean, noon, evening, weather]: number[],
  firstHour: number,
  hours: number,
  random: Random,
) {
  const normal = normalDraws(random);
  const around = (hour: number, centre: number) => portableExp(-(((hour - centre) / 3.5) ** 2));
  let deviation = normal();
  return new Float64Array(hours).map((_, i) => {
    const hour = (firstHour + i) % 24;
    deviation = PERSISTENCE * deviation + Math.sqrt(1 - PERSISTENCE ** 2) * normal();
    return (
      mean *
      (1 - noon * around(hour, 12.5) + evening * around(hour, 19)) *
      portableExp(weather * deviation)
    );
  });
}

function curvesFor({ jobs, inputs, random }: TrialContext, from: number, hours: number) {
  const series = regionSeries(inputs.filter(({ name }) => name === "intensity"));
  if (series.length === 0) {
    const firstHour = calendarOf(jobs.clock).hour(from);
    const source: Source = {
      input: "Carbon intensity",
      standing: "synthetic",
      detail: "four synthetic grids, with daily cycles and weather",
    };
    const curves = Object.entries(SYNTHETIC_GRIDS).map(([name, grid]) => ({
      name,
      hourly: syntheticCurve(grid, firstHour, hours, random),
    }));
    return { curves, source };
  }
  const curves = series.map((each) => ({
    name: each.name,
    ...aligned(each, jobs.clock, from, hours),
  }));
  const alignments = groups(curves, ({ how }) => how).map(
    ([how, alike]) =>
      `${alike.length > 1 ? "each of " : ""}${listed.format(alike.map(({ name }) => name))} ${how}`,
  );
  const source: Source = {
    input: "Carbon intensity",
    standing: "measured",
    detail: `each hour's mean, in g/kWh unless its heading has another unit; ${alignments.join("; ")}`,
  };
  return { curves, source };
}

/** The mean power of a processor and, where the log records energy, each job's multiple of it. */
function powerOf({ jobs, rows, runtime, cpu }: Slice, assumedWatts: number) {
  const joules = gather(jobs.numbers("energy"), rows);
  const metered = range(rows.length).filter((task) => joules[task] > 0);
  if (metered.length === 0) {
    const detail = `${formatNumber(assumedWatts)} W a processor, as the log records no energy`;
    return { watts: assumedWatts, source: assumed("Power", detail) };
  }
  const work = (task: number) => runtime[task] * cpu[task];
  const watts = sum(metered, (task) => joules[task]) / sum(metered, work);
  const others = metered.length < rows.length ? ", which the others are given too" : "";
  const detail = `from the recorded energy of ${counted(metered.length, "job")}: a mean of ${formatNumber(watts)} W a processor${others}`;
  return {
    watts,
    draws: joules.map((each, task) => (each > 0 ? each / work(task) / watts : 1)),
    source: fromTrace(jobs, "Power", detail),
  };
}

function checkFit(slice: Slice, { name, processors }: Region): void {
  const widest = maxIndex(slice.cpu);
  if (slice.cpu[widest] > processors)
    throw new InputError(
      `${jobName(slice, widest)} needs ${counted(slice.cpu[widest], "processor")}, and the home region, ${name}, has ${formatNumber(processors)}. Raise its capacity, or leave such jobs out with a rule.`,
    );
}

/** Time 0 is the start of the hour of the first submission. The home region comes first. */
export function regionsAndTasks(
  context: TrialContext,
  parameters: Assumptions,
  longestSlack: number,
) {
  const { jobs, random } = context;
  const slice = sliceOf(jobs, parameters);
  const first = jobs.numbers("submit")[slice.rows[0]];
  const late = ((calendarOf(jobs.clock).toWall(first) % HOUR) + HOUR) % HOUR;
  const power = powerOf(slice, parameters.watts);
  const tasks = Array.from(
    slice.runtime,
    (runtime, i): Task => ({
      submit: slice.submit[i] + late,
      runtime,
      width: slice.cpu[i],
      draw: power.draws?.[i],
    }),
  );
  const hours =
    Math.ceil(
      ((max(tasks, ({ submit, runtime }) => submit + runtime) ?? 0) + longestSlack) / HOUR,
    ) + 1;
  if (hours > MOST_HOURS)
    throw new InputError(
      `These jobs span ${counted((hours * HOUR) / DAY, "day")}, and the limit is ${formatNumber((MOST_HOURS * HOUR) / DAY)}. Take fewer, or leave the longest out with a rule.`,
    );
  const { curves, source } = curvesFor(context, first - late, hours);
  const names = curves.map(({ name }) => name);
  const table = tableOf(REGIONS, context, parameters, ["pue", "processors"]);
  const isNamed = (wanted: string) => (name: string) => name.toLowerCase() === wanted.toLowerCase();
  if (parameters.home !== undefined && !names.some(isNamed(parameters.home)))
    throw new InputError(
      `There is no region called ${parameters.home}. ${didYouMean(String(parameters.home), names)}The regions are ${listed.format(names)}.`,
    );

  const truths = curves.map(({ name, hourly }) => ({ name, truth: new Intensity(hourly) }));
  const home =
    truths.find(({ name }) => isNamed(parameters.home ?? "")(name)) ??
    greatest(truths, ({ truth }) => truth.mean);
  const peak = peakOf(tasks.map(({ submit, runtime, width }) => [submit, submit + runtime, width]));
  const normal = normalDraws(random);
  const regions = sort(truths, (each) => each !== home).map(({ name, truth }, place): Region => {
    const tableRow = table.rows.find((row) => isNamed(row.name)(name));
    const deviation = parameters.error * truth.mean;
    const defaultProcessors = peak * (place === 0 ? parameters.capacity : parameters.away);
    return {
      name,
      truth,
      forecast:
        deviation > 0
          ? new Intensity(truth.hourly.map((value) => Math.max(0, value + deviation * normal())))
          : truth,
      kilowatts: (power.watts / 1000) * (tableRow?.pue || parameters.pue),
      processors: tableRow && tableRow.processors >= 0 ? tableRow.processors : defaultProcessors,
      transfer:
        place === 0
          ? 0
          : (parameters.data * parameters.transfer * (truth.mean + (home?.truth.mean ?? 0))) / 2,
    };
  });
  checkFit(slice, regions[0]);

  const unmatched = table.rows
    .filter((row) => !names.some(isNamed(row.name)))
    .map(({ name }) => name);
  const sizes = regions.map(({ name, processors }) => `${name} ${formatNumber(processors)}`);
  const sources: Source[] = [
    slice.sources.jobs,
    slice.sources.cpu,
    source,
    power.source,
    {
      input: "Home",
      standing: "assumed",
      detail: `${regions[0].name}${parameters.home === undefined && regions.length > 1 ? ", which has the highest intensity" : ""}; the processors are ${listed.format(sizes)}`,
    },
    ...(table.rows.length > 0
      ? [
          {
            ...table.source,
            detail:
              table.source.detail +
              (unmatched.length > 0 ? `; no region is called ${listed.format(unmatched)}` : ""),
          },
        ]
      : []),
    ...(parameters.error > 0
      ? [assumed("Forecast", "the true intensity plus Gaussian noise")]
      : []),
  ];
  const unused = power.draws ? ["watts"] : [];
  return { tasks, regions, sources, unused, firstHour: calendarOf(jobs.clock).hour(first) };
}
