import { sort, sum } from "d3-array";
import type { Result, RunContext } from "../../../../contracts/analysis";
import { computeParts, incompleteNote, type OnProgress } from "../../../../contracts/experiment";
import { completed } from "../../../../engines/cluster/infer/complete";
import { siteOf } from "../../../../engines/cluster/site";
import { findingsTable } from "../../../../figures/findings";
import { columnsOf } from "../../../../figures/table";
import { cached } from "../../../../math/cache";
import { amongRows, rowSetOf, within } from "../../../../query/row-set";
import { rowsWhere } from "../../../../query/selector";
import { nodesLike, VARIED, withChanges } from "../../../../trace/cluster/changes";
import { configurationLines } from "../../../../trace/cluster/configuration-lines";
import { didYouMean, InputError, UsageError } from "../../../../trace/errors";
import { equals } from "../../../../trace/expression/compose";
import { counted, formatDuration, formatNumber, inSentence } from "../../../../trace/format";
import type { Jobs } from "../../../../trace/jobs";
import { busiestPartition, largestNodeIn, linesTable } from "../../on-nodes/changes";
import { ofUnchanged, withVerdict } from "../../on-nodes/fidelity";
import { replaysOnNodes } from "../../on-nodes/replays";
import { METRIC_COLUMNS, METRICS, shownColumns } from "../../values";
import { type ComparedPolicy, comparedPolicies } from "../compared-policies";
import { baseMachine, type Trials, trialOf, unchangedTrial } from "../trials";
import type { SizingParameters } from "./declaration";
import { type Search, type Sized, smallestSufficient } from "./search";

/** The search gives up after this many doublings. */
const MOST_DOUBLINGS = 6;

/** What is sized: a change with a ? in it, and the size that it gives where that is 0. */
export const sizedOnNodes = cached(
  (jobs: Jobs, { cluster, changes, like, partition }: SizingParameters) => {
    const { tables } = completed(jobs, cluster);
    const site = siteOf(tables, jobs.clock);
    const names = site.partitions.map(({ name }) => name);
    if (partition && !names.includes(partition))
      throw new UsageError(
        `The cluster has no partition ${partition}. ${didYouMean(partition, names)}`.trim(),
      );
    if (changes?.includes(VARIED))
      return { tables, partition, changes, label: `? in "${changes}"`, today: 0, least: 0 };
    const [node] = site.nodesIn(like);
    const able = site.partitions.filter((each) =>
      partition ? each.name === partition : !like || each.nodes.includes(node),
    );
    const chosen = busiestPartition(jobs, able.length > 0 ? able : site.partitions);
    const model = like ?? largestNodeIn(site, chosen);
    return {
      tables,
      partition: chosen.name,
      changes: [changes, `add ${VARIED} like ${model}`].filter(Boolean).join("; "),
      label: `Nodes like ${model}`,
      today: nodesLike(withChanges(tables, changes), model).length,
      least: 1,
    };
  },
);

/** A size on which fewer jobs can start than on the first one tried misses the target. */
function searchNodes(
  jobs: Jobs,
  parameters: SizingParameters,
  policy: ComparedPolicy,
  onProgress: OnProgress,
): Search {
  const { metric, target } = parameters;
  const { partition, changes, today, least } = sizedOnNodes(jobs, parameters);
  const own =
    partition && jobs.has("partition")
      ? rowsWhere(jobs, equals("partition", partition))
      : undefined;
  const first = Math.max(1, today);
  const tried: Sized[] = [];
  const misfits: number[] = [];
  const search = smallestSufficient(least, first);
  let step = search.next();
  for (; !step.done && step.value <= first * 2 ** MOST_DOUBLINGS; ) {
    const report = (share: number) =>
      onProgress(Math.min(1, (tried.length + share) / (3 + Math.log2(first))));
    const simulation = replaysOnNodes(
      jobs,
      policy.with({ changes, amount: step.value - today }),
      report,
    );
    const counted = within(amongRows(own, simulation.rows), rowSetOf(simulation.scored));
    const trial = { ...trialOf(simulation, counted), nodes: step.value };
    misfits.push(sum(simulation.workload.misfits.values(), ({ length }) => length));
    const losesJobs = misfits[misfits.length - 1] > misfits[0];
    tried.push(losesJobs ? { ...trial, [metric]: NaN } : trial);
    step = search.next(trial[metric] < target && !losesJobs);
  }
  const enough = step.done ? tried.find(({ nodes }) => nodes === step.value) : undefined;
  return {
    enough: enough ?? { ...tried[tried.length - 1], nodes: NaN },
    tried: sort(tried, ({ nodes }) => nodes),
  };
}

export function sizeNodes(
  jobs: Jobs,
  parameters: SizingParameters,
  context: RunContext<Trials<Search>>,
  parts: number[],
): Result<Trials<Search>> {
  const { clock } = jobs;
  const { metric, target } = parameters;
  const { tables, partition, changes, label, today, least } = sizedOnNodes(jobs, parameters);
  if (
    partition &&
    jobs.has("partition") &&
    rowsWhere(jobs, equals("partition", partition)).count === 0
  )
    throw new InputError(`No job ran in the partition ${partition}. Choose another.`);
  const policies = comparedPolicies(parameters.policies, parameters);
  const trials = computeParts<Search>(parts, context, (part, onProgress) =>
    part < policies.length
      ? searchNodes(jobs, parameters, policies[part], onProgress)
      : { enough: unchangedTrial(jobs, parameters, onProgress), tried: [] },
  );
  const verdict = trials[policies.length]?.enough.verdict;
  const answers = policies.flatMap(({ name, colour }, part) => {
    const found = trials[part];
    return found ? { name, colour, ...found } : [];
  });
  const goal = `the ${inSentence(METRICS[metric].label)}${partition ? ` in ${partition}` : ""} under ${formatDuration(target)}`;
  const sizeOf = (nodes: number) =>
    least > 0
      ? `${counted(nodes, "node")} ${label.replace("Nodes ", "")}`
      : `${formatNumber(nodes)} for the ${label}`;
  const findings = answers.map(({ name, enough: { nodes = NaN, ...metrics }, tried }) => {
    const under = policies.length > 1 ? ` under ${name}` : "";
    if (Number.isNaN(nodes))
      return `Even ${sizeOf(tried.at(-1)?.nodes ?? NaN)} do not keep ${goal}${under}: it stays at ${formatDuration(metrics[metric])}. Limits, dependencies or other nodes hold these jobs back.`;
    const more = nodes - today;
    const beside =
      more === 0
        ? "as today"
        : `${formatNumber(Math.abs(more))} ${more > 0 ? "more" : "fewer"} than today`;
    return `To keep ${goal}${under}, it takes ${sizeOf(nodes)}${least > 0 ? ` (${beside})` : ""}.`;
  });
  const { processors, description } = baseMachine(jobs, parameters);
  const { nodes = NaN, processors: needed = NaN } = trials[0]?.enough ?? {};
  const lines =
    nodes >= 0 ? configurationLines(tables, withChanges(tables, changes, nodes - today)) : [];
  const trust = verdict ? [ofUnchanged(verdict)] : [];
  const machines = {
    id: "machines",
    title: "Metrics at the required size",
    hint:
      partition &&
      `Of the jobs that ran in ${partition}. Utilisation and processors are the whole cluster's`,
    clock,
    ...shownColumns(
      [...columnsOf({ policy: ["Policy", "text"], nodes: [label, "count"] }), ...METRIC_COLUMNS],
      false,
    ),
    rows: answers.map(({ name, enough: { meanWaits, verdict, ...metrics } }) => ({
      policy: name,
      ...metrics,
    })),
    colours: answers.map(({ colour }) => colour),
  };
  return {
    values: { processors: nodes >= 0 ? needed : NaN, nodes, today: processors },
    tables: [
      findingsTable(clock, {
        Size: [
          ...findings,
          "Waits do not fall evenly as a cluster grows, so leave a margin.",
          ...incompleteNote(trials, policies.length + 1),
        ],
        ...(verdict && { Trust: trust }),
        Machine: description,
      }),
      withVerdict(machines, verdict),
      ...(lines.length > 0 ? [linesTable(lines, clock)] : []),
    ],
    columns: {},
    notes: [...trust, ...description, "Each size is judged by the mean of its replays."],
    model: trials,
  };
}
