import { range } from "d3-array";
import type { RunContext } from "../../../../contracts/analysis";
import { pairedDifference } from "../../../../math/intervals";
import type { Jobs } from "../../../../trace/jobs";
import type { MetricId } from "../../values";
import { anyUsesDeadlines, comparedPolicies } from "../compared-policies";
import { type ComparisonOn, comparisonOf, replayedLogs, worseMetrics } from "../logs";
import type { Trials } from "../trials";
import type { RepeatsParameters } from "./declaration";

/** The runs of `repeats`, which are numbered by repeat, then by log, and then by policy. */
export class Outcomes {
  readonly parameters: RepeatsParameters;
  readonly logs;
  readonly policies;
  readonly withDeadlines: boolean;
  readonly #trials: Trials;

  constructor(
    jobs: Jobs,
    parameters: RepeatsParameters,
    context: Pick<RunContext<Trials>, "title" | "inputs">,
    trials: Trials,
  ) {
    this.parameters = parameters;
    this.logs = replayedLogs(jobs, parameters, context).map((log) => ({
      ...log,
      policies: comparedPolicies(parameters.policies, log.parameters),
    }));
    this.policies = this.logs[0].policies;
    this.withDeadlines = parameters.metric === "deadlinesMet" || anyUsesDeadlines(this.policies);
    this.#trials = trials;
  }

  runOf(part: number) {
    const workload = Math.floor(part / this.policies.length);
    return {
      repeat: Math.floor(workload / this.logs.length),
      log: this.logs[workload % this.logs.length],
      policy: part % this.policies.length,
    };
  }

  /** A metric in each repeat; NaN where that run has not been made. */
  samples(metric: MetricId, log: number, policy: number): number[] {
    return range(this.parameters.repeats).map((repeat) => {
      const part = (repeat * this.logs.length + log) * this.policies.length + policy;
      return this.#trials[part]?.[metric] ?? NaN;
    });
  }

  readonly on: ComparisonOn = (metric) => {
    const { repeats, variation } = this.parameters;
    return {
      ...comparisonOf(this.policies, this.logs[0].jobs.clock, metric),
      sampled: `${repeats} ${variation === "shake" ? "shaken" : "resampled"} workloads`,
      scores: this.logs.map(({ name }, log) => ({
        log: name,
        samples: this.policies.map((_, policy) => this.samples(metric, log, policy)),
      })),
    };
  };

  /** On one log, or on all. */
  worse(policy: number, against = 0, log?: number): string[] {
    const on: ComparisonOn = (metric) => {
      const { scores, ...rest } = this.on(metric);
      return { ...rest, scores: log === undefined ? scores : [scores[log]] };
    };
    const except = [
      this.parameters.metric,
      ...(this.withDeadlines ? [] : ["deadlinesMet" as const]),
    ];
    return worseMetrics(on, except, policy, against);
  }
}

/** Log by log, the paired difference of each policy from each earlier one, the first policy first. */
export function differencesOf(outcomes: Outcomes) {
  const { logs, policies, parameters } = outcomes;
  return range(logs.length).flatMap((log) => {
    const samples = (policy: number) => outcomes.samples(parameters.metric, log, policy);
    return range(policies.length).flatMap((against) =>
      range(against + 1, policies.length).map((policy) => ({
        log,
        policy,
        against,
        ...pairedDifference(samples(policy), samples(against)),
      })),
    );
  });
}

export type Difference = ReturnType<typeof differencesOf>[number];
