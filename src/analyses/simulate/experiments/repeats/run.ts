import { mean, range } from "d3-array";
import type { Result, RunContext } from "../../../../contracts/analysis";
import { computeParts, incompleteNote, wantedParts } from "../../../../contracts/experiment";
import { findingsTable } from "../../../../figures/findings";
import { columnsOf, type Table } from "../../../../figures/table";
import type { Clock } from "../../../../math/calendar";
import { pairedDifference } from "../../../../math/intervals";
import { formatDuration, formatValue, inSentence } from "../../../../trace/format";
import type { Jobs } from "../../../../trace/jobs";
import { resampled, shaken, submittedWhenEligible } from "../../../../trace/variations";
import { METRIC_COLUMNS, METRICS, type MetricId, shownColumns } from "../../values";
import {
  anyUsesDeadlines,
  type ComparedPolicy,
  comparedPolicies,
  machineOverrideNote,
} from "../compared-policies";
import { BETTER_SIGN } from "../parameters";
import { baseMachine, scoredReplay, type Trials } from "../trials";
import type { RepeatsParameters } from "./declaration";

/** Each policy's metric in each repeat; NaN where that run has not been made. */
export function outcomesOf(
  parameters: RepeatsParameters,
  trials: Trials,
  metric: MetricId = parameters.metric,
) {
  return comparedPolicies(parameters.policies, parameters).map((policy, place, { length }) => ({
    ...policy,
    values: range(parameters.repeats).map(
      (repeat) => trials[repeat * length + place]?.[metric] ?? NaN,
    ),
  }));
}

export interface Difference extends ReturnType<typeof pairedDifference> {
  policy: ComparedPolicy;
  against: ComparedPolicy;
}

/**
 * The paired difference of each policy from each earlier one. Differences from the first policy
 * come first.
 */
export function differencesOf(parameters: RepeatsParameters, trials: Trials): Difference[] {
  const outcomes = outcomesOf(parameters, trials);
  return outcomes.flatMap((against, i) =>
    outcomes
      .slice(i + 1)
      .map((policy) => ({ policy, against, ...pairedDifference(policy.values, against.values) })),
  );
}

export const parts = (_: Jobs, parameters: RepeatsParameters) =>
  wantedParts(
    parameters.repeats * comparedPolicies(parameters.policies, parameters).length,
    parameters.only,
  );

export function run(
  jobs: Jobs,
  parameters: RepeatsParameters,
  context: RunContext<Trials>,
): Result<Trials> {
  const { clock } = jobs;
  const { variation, shift, repeats } = parameters;
  const { description, ignored, notes } = baseMachine(jobs, parameters);
  const policies = comparedPolicies(parameters.policies, parameters);
  const isOnNodes = parameters.machine === "nodes";
  const trials = computeParts(parts(jobs, parameters), context, (part, onProgress) => {
    const seed = parameters.seed + Math.floor(part / policies.length);
    const log = isOnNodes ? submittedWhenEligible(jobs) : jobs;
    const variant = variation === "shake" ? shaken(log, shift, seed) : resampled(log, seed);
    const replays = isOnNodes ? { replays: parameters.replays ?? 1 } : {};
    return scoredReplay(
      variant,
      policies[part % policies.length].with({ seed, ...replays }),
      onProgress,
      jobs,
    );
  });

  const differences = differencesOf(parameters, trials);
  const { difference = NaN, low = NaN, high = NaN } = differences[0] ?? {};
  const meaning =
    variation === "shake"
      ? "Shaking tests whether a difference is an accident of timing. To test whether it would hold in another period, use resampling."
      : "Resampling tests whether a difference would hold in other weeks of the same users.";
  const verdicts = differences
    .slice(0, policies.length - 1)
    .map((each) => [each.policy.name, describeDifference(each, parameters, clock)]);
  return {
    values: { runs: Object.keys(trials).length, difference, low, high },
    tables: [
      findingsTable(clock, {
        ...Object.fromEntries(verdicts),
        "The test": [
          policies.length > 1
            ? "Every policy got the same workloads."
            : "A comparison needs at least two policies.",
          meaning,
          ...incompleteNote(trials, repeats * policies.length),
        ],
        Machine: [...description, ...machineOverrideNote(parameters), ...ignored],
      }),
      differencesTable(differences, parameters, clock),
      meansTable(parameters, trials, clock),
    ],
    columns: {},
    notes: [
      variation === "shake"
        ? `In each repeat, every submission moves by up to ${formatDuration(shift)} either way.`
        : "In each repeat, every user's weeks are redrawn from that user's own weeks, keeping weekday and hour.",
      ...(isOnNodes
        ? [
            "A variant cannot keep dependencies, so each job is submitted at its recorded Eligible time, and waits from then.",
          ]
        : []),
      "An interval is for one pair. Among twenty pairs of equal policies, expect one to seem to differ.",
      ...description,
      ...ignored,
      ...notes,
    ],
    model: trials,
  };
}

function verdictOn(
  { pairs, low, high, difference }: Difference,
  { metric }: RepeatsParameters,
): string {
  if (pairs < 2) return "too few runs";
  if (low <= 0 && high >= 0) return "cannot be told apart";
  return difference * BETTER_SIGN[metric] > 0 ? "better" : "worse";
}

function describeDifference(
  each: Difference,
  parameters: RepeatsParameters,
  clock: Clock,
): string[] {
  const { policy, against, pairs } = each;
  if (pairs < 2) return [`${policy.name} and ${against.name} have too few runs to compare.`];
  const { label, unit } = METRICS[parameters.metric];
  const [difference, low, high] = [each.difference, each.low, each.high].map((value) =>
    formatValue(value, unit, clock),
  );
  const verdict = verdictOn(each, parameters);
  return [
    verdict === "cannot be told apart"
      ? `${policy.name} and ${against.name} ${verdict}.`
      : `${policy.name} is ${verdict} than ${against.name}.`,
    `Over ${pairs} workloads, its ${inSentence(label)} differs by ${difference}, with a 95% interval from ${low} to ${high}.`,
  ];
}

function differencesTable(
  differences: Difference[],
  parameters: RepeatsParameters,
  clock: Clock,
): Table {
  const { label, unit } = METRICS[parameters.metric];
  return {
    id: "differences",
    title: "Paired differences",
    hint: `Difference in ${inSentence(label)} (policy − baseline), on the same workloads`,
    clock,
    columns: columnsOf({
      policy: ["Policy", "text"],
      against: ["Baseline", "text"],
      pairs: ["Workloads", "count"],
      difference: ["Mean difference", unit],
      low: ["95% interval, from", unit],
      high: ["To", unit],
      verdict: ["Verdict", "text"],
    }),
    rows: differences.map((each) => {
      const { policy, against, pairs, difference, low, high } = each;
      return {
        policy: policy.name,
        against: against.name,
        pairs,
        difference,
        low,
        high,
        verdict: verdictOn(each, parameters),
      };
    }),
    colours: differences.map(({ policy }) => policy.colour),
  };
}

function meansTable(parameters: RepeatsParameters, trials: Trials, clock: Clock): Table {
  const byMetric = METRIC_COLUMNS.map(
    ({ key }) => [key, outcomesOf(parameters, trials, key as MetricId)] as const,
  );
  const [[, policies]] = byMetric;
  const withDeadlines =
    parameters.metric === "deadlinesMet" ||
    anyUsesDeadlines(comparedPolicies(parameters.policies, parameters));
  return {
    id: "means",
    title: "Means over the repeats",
    clock,
    ...shownColumns(
      [...columnsOf({ policy: ["Policy", "text"] }), ...METRIC_COLUMNS],
      withDeadlines,
    ),
    rows: policies.map(({ name }, place) => ({
      policy: name,
      ...Object.fromEntries(
        byMetric.map(([key, outcomes]) => [key, mean(outcomes[place].values) ?? null]),
      ),
    })),
    colours: policies.map(({ colour }) => colour),
  };
}
