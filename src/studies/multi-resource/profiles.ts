import { max } from "d3-array";
import { randomUniform } from "d3-random";
import { cached } from "../../math/cache";
import { logNormalDraws, type Random } from "../../math/random";
import { cellAt } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { counted, inSentence, listed } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { PROFILE_BINS, profileIn, resampled } from "../../trace/profiles";
import { PROFILE_COLUMNS, recordedUse } from "../../trace/recorded-use";
import { assumed, type Source, synthetic } from "../frame/sources";
import { fromTrace, jobName, type Slice } from "../inputs/slice";
import type { Usages } from "../inputs/usage";

/** `floor` is the lowest use in a made-up phase. */
export const USES = [
  { id: "cores", key: "cpu", input: "CPU use", level: "mean", floor: 0.1 },
  { id: "memory", key: "memory", input: "Memory use", level: "peak", floor: 0.2 },
] as const;

type Use = (typeof USES)[number];

/** Each task's use as shares of its request. */
interface Profiles {
  profiles: Float64Array[];
  sources: Source[];
}

/** A task's own profile, or else steady use at its recorded level, or else its whole request. */
export function recordedProfiles(slice: Slice, { id, input, level }: Use): Profiles {
  const { jobs, rows } = slice;
  const column = jobs.find(PROFILE_COLUMNS[id]);
  const own = Array.from(rows, (row) => profileIn(String(cellAt(column, row) ?? "")));
  const levels = Array.from(rows, recordedUse(jobs, id)?.shareOf ?? (() => NaN));
  const profiles = levels.map(
    (share, task) =>
      own[task]?.map((each) => Math.min(1, each)) ??
      new Float64Array(PROFILE_BINS).fill(share >= 0 ? share : 1),
  );
  const shaped = own.filter(Boolean).length;
  const steady = levels.filter((share, task) => share >= 0 && !own[task]).length;
  const parts = [
    [shaped, "the log's own profiles of"],
    [steady, `steady at the recorded ${level} for`],
    [rows.length - shaped - steady, "the whole request, as it is not recorded, for"],
  ] as const;
  const detail = listed.format(
    parts.flatMap(([tasks, how]) => (tasks > 0 ? `${how} ${counted(tasks, "task")}` : [])),
  );
  const source = shaped + steady > 0 ? fromTrace(jobs, input, detail) : assumed(input, detail);
  return { profiles, sources: [source] };
}

interface ShapeOptions {
  kinds: number[];
  usages?: Usages;
  noise: number;
  random: Random;
}

/** A shape for each class of tasks, cut from a series or drawn at random. */
export function madeUpProfiles(use: Use, { kinds, usages, noise, random }: ShapeOptions): Profiles {
  const series = (usages?.machines ?? [])
    .map((machine) => machine[use.key])
    .filter((values) => values !== undefined);
  const shapes: Float64Array[] = [];
  const scatter = logNormalDraws(random, 0, noise);
  const profiles = kinds.map((kind) => {
    const factor = scatter();
    shapes[kind] ??= series.length > 0 ? cutFrom(series, random) : threePhases(use.floor, random);
    return shapes[kind].map((share) => Math.min(1, share * factor));
  });
  const sources =
    usages && series.length > 0
      ? [
          usages.source(use.input, "with each one's peak as the request"),
          synthetic(
            `Whose ${inSentence(use.input)}`,
            "each class gets a random stretch of those series",
          ),
        ]
      : [synthetic(use.input, "three phases drawn for each class of similar tasks")];
  return { profiles, sources };
}

export const checkProfiles = cached((jobs: Jobs) => {
  for (const name of Object.values(PROFILE_COLUMNS).filter((each) => jobs.has(each))) {
    const { codes, texts } = jobs.texts(name);
    const isFaulty = texts.map((text) => /[^\d ]/.test(text) && !profileIn(text));
    const row = codes.findIndex((code) => isFaulty[code]);
    if (row >= 0)
      throw new InputError(
        `${jobName({ jobs, rows: Uint32Array.of(row) }, 0)} has the ${name} "${texts[codes[row]].slice(0, 40)}". Write percentages of the request between spaces, as in 20 85 85 40.`,
      );
  }
});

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
