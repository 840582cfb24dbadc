import { mean } from "d3-array";
import { describeAcrossLogs, withWorse } from "../../../../figures/across-logs";
import { columnsOf, type Table } from "../../../../figures/table";
import { formatValue, inSentence } from "../../../../trace/format";
import { METRIC_COLUMNS, METRICS, type MetricId, shownColumns } from "../../values";
import { BETTER_SIGN } from "../parameters";
import { type Difference, differencesOf, type Outcomes } from "./outcomes";

function verdictOn({ pairs, low, high, difference }: Difference, { parameters }: Outcomes): string {
  if (pairs < 2) return "too few runs";
  if (low <= 0 && high >= 0) return "cannot be told apart";
  return difference * BETTER_SIGN[parameters.metric] > 0 ? "better" : "worse";
}

/** Sentences on a policy against the first. The first of them also names whatever else got worse. */
export function verdictsOn(outcomes: Outcomes, policy: number): string[] {
  const { logs, policies, parameters } = outcomes;
  const worse = outcomes.worse(policy);
  if (logs.length > 1) return describeAcrossLogs(outcomes.on(parameters.metric), policy, worse);
  const each = differencesOf(outcomes)[policy - 1];
  const [name, base] = [policies[policy].name, policies[0].name];
  if (each.pairs < 2) return [`${name} and ${base} have too few runs to compare.`];
  const { label, unit } = METRICS[parameters.metric];
  const [difference, low, high] = [each.difference, each.low, each.high].map((value) =>
    formatValue(value, unit, logs[0].jobs.clock),
  );
  const verdict = verdictOn(each, outcomes);
  const told =
    verdict === "cannot be told apart"
      ? `${name} and ${base} ${verdict}`
      : `${name} is ${verdict} than ${base}`;
  const outcome = Number(verdict === "better") - Number(verdict === "worse");
  return [
    withWorse(`${told} in ${inSentence(label)}`, outcome, name, worse),
    `Over ${each.pairs} workloads, its ${inSentence(label)} differs by ${difference}, with a 95% interval from ${low} to ${high}.`,
  ];
}

const logColumn = ({ logs }: Outcomes) =>
  logs.length > 1 ? columnsOf({ log: ["Log", "text"] }) : [];
const logCell = ({ logs }: Outcomes, log: number) => logs.length > 1 && { log: logs[log].name };

export function differencesTable(outcomes: Outcomes): Table {
  const { logs, policies, parameters } = outcomes;
  const { label, unit } = METRICS[parameters.metric];
  const differences = differencesOf(outcomes);
  return {
    id: "differences",
    title: "Paired differences",
    hint: `Difference in ${inSentence(label)} (policy − baseline), on the same workloads`,
    clock: logs[0].jobs.clock,
    columns: [
      ...columnsOf({ policy: ["Policy", "text"], against: ["Baseline", "text"] }),
      ...logColumn(outcomes),
      ...columnsOf({
        pairs: ["Workloads", "count"],
        difference: ["Mean difference", unit],
        low: ["95% interval, from", unit],
        high: ["To", unit],
        verdict: ["Verdict", "text"],
        worse: ["Other metrics that got worse", "text"],
      }),
    ],
    rows: differences.map((each) => {
      const { log, policy, against, pairs, difference, low, high } = each;
      return {
        policy: policies[policy].name,
        against: policies[against].name,
        ...logCell(outcomes, log),
        ...{ pairs, difference, low, high },
        verdict: verdictOn(each, outcomes),
        worse: outcomes.worse(policy, against, log).join(", ") || "none",
      };
    }),
    colours: differences.map(({ policy }) => policies[policy].colour),
  };
}

export function meansTable(outcomes: Outcomes): Table {
  const { logs, policies, withDeadlines } = outcomes;
  const first = [...columnsOf({ policy: ["Policy", "text"] }), ...logColumn(outcomes)];
  return {
    id: "means",
    title: "Means over the repeats",
    clock: logs[0].jobs.clock,
    ...shownColumns([...first, ...METRIC_COLUMNS], withDeadlines),
    rows: logs.flatMap((_, log) =>
      policies.map(({ name }, policy) => ({
        policy: name,
        ...logCell(outcomes, log),
        ...Object.fromEntries(
          METRIC_COLUMNS.map(({ key }) => [
            key,
            mean(outcomes.samples(key as MetricId, log, policy)) ?? null,
          ]),
        ),
      })),
    ),
    colours: logs.flatMap(() => policies.map(({ colour }) => colour)),
  };
}
