import type { Declaration, Input } from "../../contracts/analysis";
import type { OnProgress } from "../../contracts/experiment";
import type { Figure } from "../../figures/figure";
import type { Menu, Viewport } from "../../figures/presentation";
import type { Table } from "../../figures/table";
import type { Clock } from "../../math/calendar";
import type { Solve } from "../../math/linear-program";
import type { Random } from "../../math/random";
import type { Jobs } from "../../trace/jobs";
import type { Metric, Outcome, Policy, Scores } from "./scores";
import type { Source } from "./sources";

/** Metrics of policies other than the method, keyed by the name of the value that reports them. */
export type Rivals<M, Name extends string = string> = Record<
  Name,
  [policy: string, metric: M, label: string]
>;

/** What the shared code needs of a study's declaration. */
export interface StudyFrame {
  declaration: Declaration;
  credit: string;
  assumptions: string[];
  metrics: Record<string, Metric>;
  judgedBy: string[];
  rivals: Rivals<string>;
}

/** The parameters that every study has beside its assumptions. */
export type FrameParameters = {
  seed?: number;
  repeats?: number;
  sweep?: string;
  values?: string;
  only?: string;
};

/** What a trial works on. */
export interface TrialContext {
  jobs: Jobs;
  title: string;
  inputs: Input[];
  /** The only source of randomness. A trial that never draws from it is not repeated. */
  random: Random;
  /** Seeds randomised searches, whose draws do not make the model itself random. */
  seed: number;
  repeats: number;
  solve: Solve;
  onProgress: OnProgress;
}

/** The trace, and the further datasets that were given with it. */
export type StudyData = Pick<TrialContext, "jobs" | "inputs">;

/** One run of every policy on the same random draws. */
export interface Trial<M extends string, Detail> {
  outcomes: Outcome<M>[];
  sources: Source[];
  /** Assumptions that have no effect with these data. */
  unused?: string[];
  /** Serialisable data for the figures, called only for the first repeat. Projects store it. */
  detail(): Detail;
}

export interface StudyOutcome<P, M extends string, Detail> {
  jobs: Jobs;
  parameters: P;
  scores: Scores<M>;
  sources: Source[];
  detail: Detail;
  clock: Clock;
}

export interface Answer<M extends string> {
  /** One plain sentence with a number, which rests only on the study's `needs`. */
  sentence: string;
  /** Shows that number: the comparison of the policies on a metric, or a figure of its own. */
  chart: M | Figure;
  more: string[];
}

/** The page layout that all studies share. */
export interface StudyPage {
  figures: Record<"answer" | "compared" | "swept" | "explaining", Figure[]>;
  tables: Partial<Record<"findings" | "policies" | "sweep" | "intervals" | "inputs", Table>> & {
    others: Table[];
  };
  menus?: Menu[];
}

/** What is particular to one study. Repeats, sweeps, the verdict and the comparison are shared. */
export interface Study<P, M extends string, Detail> {
  /** The values that unset numeric parameters take for these data. */
  chosen?(data: StudyData, parameters: P): Partial<P>;
  /** `given` are the parameters before a sweep changed one. */
  trial(context: TrialContext, parameters: P, given: P): Trial<M, Detail>;
  answer(outcome: StudyOutcome<P, M, Detail>): Answer<M>;
  /** Further sentences to follow the verdict, by topic. */
  furtherFindings?(outcome: StudyOutcome<P, M, Detail>): Record<string, string[]>;
  tables?(outcome: StudyOutcome<P, M, Detail>): Table[];
  /** The figures that explain the answer. */
  explain(
    outcome: StudyOutcome<P, M, Detail>,
    viewport: Viewport,
  ): { figures: Figure[]; tables?: Table[]; menus?: Menu[] };
}

/** Runs each policy in turn, and reports progress. */
export function runEachPolicy<Each extends Policy, Result>(
  policies: Each[],
  { onProgress }: Pick<TrialContext, "onProgress">,
  run: (policy: Each, onProgress: OnProgress) => Result,
): (Result & { policy: Policy })[] {
  return policies.map((policy, i) => {
    const report = (share: number) => onProgress((i + share) / policies.length);
    const { id, name, role } = policy;
    report(0);
    return { ...run(policy, report), policy: { id, name, role } };
  });
}

/** Maps each policy's id to a part of its result. */
export const byPolicy = <Result extends { policy: Policy }, Part>(
  outcomes: Result[],
  partOf: (result: Result) => Part,
) => Object.fromEntries(outcomes.map((each) => [each.policy.id, partOf(each)]));
