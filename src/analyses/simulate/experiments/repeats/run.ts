import { range } from "d3-array";
import type { Input, Result, RunContext } from "../../../../contracts/analysis";
import { computeParts, incompleteNote, wantedParts } from "../../../../contracts/experiment";
import { byLogTable, paperTable } from "../../../../figures/across-logs";
import { findingsTable } from "../../../../figures/findings";
import { formatDuration } from "../../../../trace/format";
import type { Jobs } from "../../../../trace/jobs";
import { comparedPolicies } from "../compared-policies";
import { describeLogs, variantTrial } from "../logs";
import type { Trials } from "../trials";
import type { RepeatsParameters } from "./declaration";
import { differencesOf, Outcomes } from "./outcomes";
import { differencesTable, meansTable, verdictsOn } from "./tables";

export const parts = (_: Jobs, parameters: RepeatsParameters, inputs: Input[] = []) =>
  wantedParts(
    parameters.repeats *
      (1 + inputs.length) *
      comparedPolicies(parameters.policies, parameters).length,
    parameters.only,
  );

export function run(
  jobs: Jobs,
  parameters: RepeatsParameters,
  context: RunContext<Trials>,
): Result<Trials> {
  const { variation, shift, metric } = parameters;
  const plan = new Outcomes(jobs, parameters, context, {});
  const trials = computeParts(parts(jobs, parameters, context.inputs), context, (part, report) => {
    const { log, policy, repeat } = plan.runOf(part);
    const seed = parameters.seed + repeat;
    return variantTrial(log, log.policies[policy].with(), { variation, shift, seed }, report);
  });
  const outcomes = new Outcomes(jobs, parameters, context, trials);
  const { logs, policies } = outcomes;
  const begun = new Set(Object.keys(trials).map((part) => outcomes.runOf(Number(part)).log));
  const { machine, notes, cautions, uses } = describeLogs(logs.filter((log) => begun.has(log)));
  const comparison = outcomes.on(metric);
  const { difference = NaN, low = NaN, high = NaN } = differencesOf(outcomes)[0] ?? {};
  const meaning =
    variation === "shake"
      ? "Shaking tests whether a difference is an accident of timing. To test whether it would hold in another period, use resampling."
      : "Resampling tests whether a difference would hold in other weeks of the same users.";
  const verdicts = range(1, policies.length).map((i) => [
    policies[i].name,
    verdictsOn(outcomes, i),
  ]);
  return {
    values: { runs: Object.keys(trials).length, difference, low, high },
    tables: [
      findingsTable(jobs.clock, {
        ...Object.fromEntries(verdicts),
        "Your columns": cautions,
        "The test": [
          policies.length > 1
            ? "Every policy got the same workloads."
            : "A comparison needs at least two policies.",
          meaning,
          ...incompleteNote(trials, parameters.repeats * logs.length * policies.length),
        ],
        Machine: machine,
      }),
      ...(logs.length > 1 ? [paperTable(comparison)] : []),
      differencesTable(outcomes),
      meansTable(outcomes),
      byLogTable(comparison),
    ],
    columns: {},
    notes: [
      ...cautions,
      variation === "shake"
        ? `In each repeat, every submission moves by up to ${formatDuration(shift)} either way.`
        : "In each repeat, every user's weeks are redrawn from that user's own weeks, keeping weekday and hour.",
      ...(logs.some((log) => log.parameters.machine === "nodes")
        ? [
            "A variant cannot keep dependencies, so on nodes each job is submitted at its recorded Eligible time, and waits from then.",
          ]
        : []),
      "An interval is for one pair. Among twenty pairs of equal policies, expect one to seem to differ.",
      ...machine,
      ...notes,
    ],
    uses: begun.size === logs.length ? uses : undefined,
    model: trials,
  };
}
