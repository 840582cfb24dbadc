import type { Solve } from "../../../math/linear-program";
import type { Random } from "../../../math/random";
import type { Input, Presentation, Viewport } from "../../../result/analysis";
import type { Clock, Colour, Measure } from "../../../result/figure";
import type { Table } from "../../../result/table";
import type { Jobs } from "../../../trace/jobs";
import type { OnProgress } from "../../experiments/parts";
import type { Scores } from "./scores";

export interface Metric extends Measure {
  better?: "lower" | "higher";
}

export interface Policy {
  id: string;
  /** Short enough for an axis. */
  name: string;
  /** An `ideal` knows or may do what no real policy can, so the method is not judged against it. */
  role: "method" | "variant" | "baseline" | "ideal";
}

export interface ColouredPolicy extends Policy {
  colour: Colour;
}

/** One of a study's inputs, and where it comes from. */
export interface Source {
  input: string;
  standing: "measured" | "assumed" | "synthetic";
  detail: string;
}

export const synthetic = (input: string, detail: string): Source => ({
  input,
  standing: "synthetic",
  detail,
});

/** What a trial works on. */
export interface Ground {
  jobs: Jobs;
  title: string;
  inputs: Input[];
  /** All chance comes from here. A trial that never draws is not repeated. */
  random: Random;
  /** For the draws of a search, which are no part of the model. */
  seed: number;
  repeats: number;
  solve: Solve;
  onProgress: OnProgress;
}

/** The trace, and the further datasets that were given with it. */
export type Data = Pick<Ground, "jobs" | "inputs">;

export interface Outcome<M extends string> {
  policy: Policy;
  metrics: Record<M, number>;
}

/** Every policy, once, on the same draws. */
export interface Trial<M extends string, Detail> {
  outcomes: Outcome<M>[];
  sources: Source[];
  /** Assumptions that play no part with these data. */
  unused?: string[];
  /** Plain data for the figures. Only the first repeat is asked for it. */
  detail(): Detail;
}

export interface Scene<P, M extends string, Detail> {
  parameters: P;
  scores: Scores<M>;
  sources: Source[];
  detail: Detail;
  clock: Clock;
}

/** What is particular to one study. Repeats, sweeps, the verdict and the comparison are shared. */
export interface Study<P, M extends string, Detail> {
  /** What the numeric parameters that are unset come to. */
  chosen?(data: Data, parameters: P): Partial<P>;
  /** `given` are the parameters before a sweep changed one. */
  trial(ground: Ground, parameters: P, given: P): Trial<M, Detail>;
  /** The first sentence answers the study's question. */
  answer(scene: Scene<P, M, Detail>): string[];
  /** By topic, what it has to say after the verdict. */
  asides?(scene: Scene<P, M, Detail>): Record<string, string[]>;
  tables?(scene: Scene<P, M, Detail>): Table[];
  /** The figures that explain the answer. */
  explain(
    scene: Scene<P, M, Detail>,
    viewport: Viewport,
  ): Pick<Presentation, "figures" | "menus"> & { tables?: Table[] };
}

/** Plays each policy in turn, and reports progress. */
export function playEach<Each extends Policy, Played>(
  policies: Each[],
  { onProgress }: Pick<Ground, "onProgress">,
  play: (policy: Each, onProgress: OnProgress) => Played,
): (Played & { policy: Policy })[] {
  return policies.map((policy, i) => {
    const report = (share: number) => onProgress((i + share) / policies.length);
    const { id, name, role } = policy;
    report(0);
    return { ...play(policy, report), policy: { id, name, role } };
  });
}

/** One part of what each policy gave, by its id. */
export const byPolicy = <Played extends { policy: Policy }, Part>(
  outcomes: Played[],
  partOf: (played: Played) => Part,
) => Object.fromEntries(outcomes.map((each) => [each.policy.id, partOf(each)]));
