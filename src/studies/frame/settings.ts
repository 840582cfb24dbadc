import type { Parameters, RunContext } from "../../contracts/analysis";
import {
  type OnProgress,
  type Parts,
  roundForParameter,
  sweptValues,
} from "../../contracts/experiment";
import { type Parameter, parametersOf } from "../../contracts/parameters";
import { seededRandom } from "../../math/random";
import { InputError, UsageError } from "../../trace/errors";
import { withShortWords } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { Outcome } from "./scores";
import type { Source } from "./sources";
import type { FrameParameters, Study, StudyData, StudyFrame } from "./study";

const FACTORS_AROUND = [0.5, 0.75, 1, 1.5, 2];
/** A size derived from the data is about the smallest that works, so it is only swept upwards. */
const FACTORS_UPWARDS = [1, 1.25, 1.5, 2, 3];

export type AnyStudy = Study<Parameters, string, unknown>;

/** The repeats under one set of assumptions. */
export interface Setting {
  repeats: Outcome<string>[][];
  isRandom: boolean;
  sources: Source[];
  unused: string[];
  /** Kept only for the base setting, and not for the values of a sweep. */
  detail?: unknown;
}

/**
 * Part 0 is the base setting, and the values of a sweep follow. An infeasible value holds its error
 * message.
 */
export type Settings = Parts<Setting | string>;

export interface Sweep {
  parameter: Parameter;
  values: number[];
}

export function sweepIn(
  { declaration }: StudyFrame,
  study: AnyStudy,
  data: StudyData,
  parameters: Parameters & FrameParameters,
): Sweep | undefined {
  const parameter = parametersOf(declaration).find(({ name }) => name === parameters.sweep);
  if (!parameter) {
    if (parameters.values === undefined) return undefined;
    throw new UsageError(
      "There are values, but no parameter to sweep. Set `sweep`, or clear them.",
    );
  }
  const { name } = parameter;
  function valuesAround(about: Parameter): string {
    const current = Number(parameters[name] ?? study.chosen?.(data, parameters)[name]);
    if (Number.isNaN(current))
      throw new InputError(
        `\`${name}\` has no value here to sweep around. Give it one, or list the values.`,
      );
    return (parameters[name] === undefined ? FACTORS_UPWARDS : FACTORS_AROUND)
      .map((factor) => roundForParameter(about, factor * current))
      .filter((value) => declaration.parameters.safeParse({ [name]: value }).success)
      .join();
  }
  const typed = parameters.values ?? parameter.sweep ?? valuesAround(parameter);
  return { parameter, values: sweptValues(declaration, parameter, typed) };
}

function undeclared(): never {
  throw new Error("A study that solves linear programs must declare it.");
}

export function runRepeats(
  study: AnyStudy,
  jobs: Jobs,
  parameters: Parameters & FrameParameters,
  { title = "the trace", inputs = [], solve = undeclared }: RunContext<Settings>,
  { change, onProgress }: { change?: [name: string, value: number]; onProgress: OnProgress },
): Setting {
  const { seed = 1, repeats = 1 } = parameters;
  const assumed = change ? { ...parameters, [change[0]]: change[1] } : parameters;
  let isRandom = false;
  function trial(repeat: number) {
    const draw = seededRandom(seed + repeat);
    const random = () => {
      isRandom = true;
      return draw();
    };
    const report = (share: number) => onProgress((repeat + share) / repeats);
    return study.trial(
      { jobs, title, inputs, random, seed, repeats, solve, onProgress: report },
      assumed,
      parameters,
    );
  }
  const { outcomes, sources, unused = [], detail } = trial(0);
  const all = [outcomes];
  while (isRandom && all.length < repeats) all.push(trial(all.length).outcomes);
  return {
    repeats: all.map((each) => each.map(({ policy, metrics }) => ({ policy, metrics }))),
    isRandom,
    sources: sources.map((source) => ({ ...source, detail: withShortWords(source.detail) })),
    unused,
    detail: change ? undefined : detail(),
  };
}
