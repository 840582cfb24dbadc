import { max, mean } from "d3-array";
import { randomUniform } from "d3-random";
import { gather } from "../../math/order";
import { logNormalDraws, type Random } from "../../math/random";
import { cellAt } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { counted, inSentence } from "../../trace/format";
import { PROFILE_BINS, profileIn, resampled } from "../../trace/profiles";
import { synthetic } from "../frame/sources";
import { fromTrace, jobName, type Slice } from "../inputs/slice";
import type { Usages } from "../inputs/usage";

/** How a resource's use is found. */
interface Use {
  key: "cpu" | "memory";
  input: string;
  column: string;
  /** The lowest use in a synthetic phase. */
  floor: number;
  /** What the log may know of a task with no profile, and how a shape is fitted to that. */
  measured: { about: string; share(slice: Slice): Float64Array; fit: typeof withMean };
}

const quotient = ({ jobs, rows }: Slice, above: string, below: (task: number) => number) =>
  gather(jobs.numbers(above), rows).map((value, task) => value / below(task));

/** Scales a shape towards 0 or towards 1, to give it the wanted mean. */
function withMean(shape: Float64Array, wanted: number): Float64Array {
  const current = mean(shape) ?? 0;
  if (wanted === current) return shape;
  return shape.map((use) =>
    wanted < current ? (use * wanted) / current : 1 - ((1 - use) * (1 - wanted)) / (1 - current),
  );
}

function withPeak(shape: Float64Array, wanted: number): Float64Array {
  const current = max(shape) ?? 0;
  return shape.map((use) => (current > 0 ? (use * wanted) / current : wanted));
}

export const USES: Use[] = [
  {
    key: "cpu",
    input: "CPU use",
    column: "cpuProfile",
    floor: 0.1,
    measured: {
      about: "mean use, from its CPU time",
      share: (slice) => quotient(slice, "cpuTime", (task) => slice.runtime[task] * slice.cpu[task]),
      fit: withMean,
    },
  },
  {
    key: "memory",
    input: "Memory use",
    column: "memoryProfile",
    floor: 0.2,
    measured: {
      about: "peak",
      share: (slice) => quotient(slice, "memory", (task) => slice.memory?.[task] ?? NaN),
      fit: withPeak,
    },
  },
];

interface ProfileOptions {
  kinds: number[];
  usages?: Usages;
  noise: number;
  random: Random;
}

/** Each task's use as shares of its request: its own profile if the log has it, and else its class's shape. */
export function profilesOf(
  slice: Slice,
  use: Use,
  { kinds, usages, noise, random }: ProfileOptions,
) {
  const { jobs, rows } = slice;
  const recorded = recordedProfiles(slice, use.column);
  const series = (usages?.machines ?? [])
    .map((machine) => machine[use.key])
    .filter((values) => values !== undefined);
  const shapes: Float64Array[] = [];
  const shapeOf = (kind: number) =>
    (shapes[kind] ??= series.length > 0 ? cutFrom(series, random) : threePhases(use.floor, random));
  const scatter = logNormalDraws(random, 0, noise);
  const levels = use.measured.share(slice).map((level) => (level >= 0 ? Math.min(1, level) : NaN));
  const profiles = Array.from(rows, (_, task) => {
    const profile = recorded[task];
    if (profile) return profile.map((share) => Math.min(1, share));
    const factor = scatter();
    const shape = shapeOf(kinds[task]).map((share) => Math.min(1, share * factor));
    return levels[task] >= 0 ? use.measured.fit(shape, levels[task]) : shape;
  });

  const known = recorded.filter(Boolean).length;
  const levelled = levels.filter((level, task) => level >= 0 && !recorded[task]).length;
  const fitted =
    levelled > 0
      ? `, and fitted for ${counted(levelled, "task")} to its measured ${use.measured.about}`
      : "";
  const rest = known > 0 ? "for the others, " : "";
  const syntheticSources =
    usages && series.length > 0
      ? [
          usages.source(use.input, "with each one's peak as the request"),
          synthetic(
            `Whose ${inSentence(use.input)}`,
            `${rest}each class gets a random stretch of those series${fitted}`,
          ),
        ]
      : [
          synthetic(
            use.input,
            `${rest}three phases drawn for each class of similar tasks${fitted}`,
          ),
        ];
  const recordedSource = fromTrace(
    jobs,
    use.input,
    `the log's own profiles of ${counted(known, "task")}`,
  );
  return {
    profiles,
    sources: [
      ...(known > 0 ? [recordedSource] : []),
      ...(known < rows.length ? syntheticSources : []),
    ],
  };
}

function recordedProfiles(slice: Slice, name: string) {
  const column = slice.jobs.find(name);
  return Array.from(slice.rows, (row, task) => {
    const cell = cellAt(column, row);
    const profile = cell === null ? undefined : profileIn(String(cell));
    if (profile || cell === null) return profile;
    throw new InputError(
      `${jobName(slice, task)} has the ${name} "${String(cell).slice(0, 40)}". Write percentages of the request between spaces, as in 20 85 85 40.`,
    );
  });
}

function threePhases(floor: number, random: Random): Float64Array {
  const uniform = randomUniform.source(random);
  const level = uniform(floor, 1);
  const cut = (from: number, to: number) => Math.round(uniform(from, to)() * PROFILE_BINS);
  return new Float64Array(PROFILE_BINS)
    .fill(level())
    .fill(level(), cut(0.1, 0.45))
    .fill(level(), cut(0.55, 0.9));
}

function cutFrom(series: Float64Array[], random: Random): Float64Array {
  const values = series[Math.floor(random() * series.length)];
  const first = Math.floor(random() * Math.max(0, values.length - PROFILE_BINS));
  const peak = max(values) || 1;
  return resampled(values.subarray(first, first + PROFILE_BINS)).map((use) => use / peak);
}
