import type { Result, RunContext } from "../../../../contracts/analysis";
import { computeParts, incompleteNote, wantedParts } from "../../../../contracts/experiment";
import { poolsOf } from "../../../../engines/scheduling/pools";
import { findingsTable } from "../../../../figures/findings";
import { columnsOf, type Table } from "../../../../figures/table";
import { UsageError } from "../../../../trace/errors";
import {
  counted,
  formatDuration,
  formatNumber,
  formatValue,
  inSentence,
  listed,
} from "../../../../trace/format";
import type { Jobs } from "../../../../trace/jobs";
import { replayUnder } from "../../on-pools";
import { describeOwnColumns } from "../../own-columns";
import { METRIC_COLUMNS, METRICS, shownColumns } from "../../values";
import { anyUsesDeadlines, comparedPolicies } from "../compared-policies";
import { baseMachine, type Trials } from "../trials";
import type { SizingParameters } from "./declaration";
import { sizeNodes } from "./on-nodes";
import { type Search, search } from "./search";

const BY_POOL = "Each pool is sized for its own jobs, and none below its widest job.";

export const parts = (_: Jobs, parameters: SizingParameters) =>
  // On nodes, one more run replays the unchanged cluster.
  wantedParts(
    comparedPolicies(parameters.policies, parameters).length +
      Number(parameters.machine === "nodes"),
    parameters.only,
  );

export function run(
  jobs: Jobs,
  parameters: SizingParameters,
  context: RunContext<Trials<Search>>,
): Result<Trials<Search>> {
  if (parameters.machine === "nodes")
    return sizeNodes(jobs, parameters, context, parts(jobs, parameters));
  const { clock } = jobs;
  const { metric, target } = parameters;
  const {
    processors: today,
    widest,
    description,
    ignored,
    notes,
    use,
  } = baseMachine(jobs, parameters);
  const machine = poolsOf(jobs, parameters);
  const isDivided = machine.pools.length > 1;
  const floors = isDivided ? machine.floors : [widest];
  const bounds = machine.pools.map(({ processors }, i) => ({
    least: floors[i],
    first: processors,
  }));
  const policies = comparedPolicies(parameters.policies, { ...parameters, widest });
  if (policies.some((each) => each.with().machine !== parameters.machine))
    throw new UsageError("policies cannot set machine here. Set it for all of them.");
  const cautions = describeOwnColumns(
    jobs,
    policies.map((each) => each.with()),
  );
  const trials = computeParts(parts(jobs, parameters), context, (part, onProgress) => {
    const expected = 3 + Math.log2(today);
    let made = 0;
    return search(bounds, parameters, (sizes) => {
      const before = made++;
      const report = (share: number) => onProgress(Math.min(1, (before + share) / expected));
      const pools = machine.pools.map(({ name }, i) => ({ name, processors: sizes[i] }));
      return replayUnder(jobs, policies[part].with(), report, { ...machine, pools });
    });
  });

  const answers = policies.flatMap(({ name, colour }, part) => {
    const found = trials[part];
    return found ? { name, colour, ...found } : [];
  });
  const needs = answers.map(({ name, enough: { processors }, pools = [] }) => {
    const change = processors / today - 1;
    const beside =
      change === 0
        ? "as today"
        : `${formatValue(Math.abs(change), "share", clock)} ${change > 0 ? "more" : "fewer"} than today`;
    const grown = pools.flatMap(({ enough }, i) => {
      const pool = machine.pools[i];
      const more = enough.processors - pool.processors;
      return more > 0 ? `${formatNumber(more)} more in ${pool.name}` : [];
    });
    const but = grown.length > 0 ? `, with ${listed.format(grown)}` : "";
    return `${counted(processors, "processor")} under ${name} (${beside}${but})`;
  });
  const findings = [
    `To keep the ${inSentence(METRICS[metric].label)} under ${formatDuration(target)}${isDivided ? " in every pool" : ""}, it takes ${needs.join("; ")}.`,
    isDivided
      ? BY_POOL
      : answers.some(({ enough }) => enough.processors === widest)
        ? `No machine smaller than the widest job, ${formatNumber(widest)}, was tried.`
        : "One processor fewer misses the target.",
    "Waits do not fall evenly as a machine grows, so leave a margin.",
    ...incompleteNote(trials, policies.length),
  ];
  function poolsTable(): Table {
    const sized = answers.map(({ name, pools = [] }) => ({
      column: { key: `${name} processors`, label: `Under ${name}`, unit: "count" as const },
      sizes: pools.map(({ enough }) => enough.processors),
    }));
    return {
      id: "pools",
      title: "Processors in each pool",
      clock,
      columns: [
        ...columnsOf({ pool: ["Pool", "text"], today: ["Today", "count"] }),
        ...sized.map(({ column }) => column),
      ],
      rows: machine.pools.map(({ name, processors }, i) => ({
        pool: name,
        today: processors,
        ...Object.fromEntries(sized.map(({ column, sizes }) => [column.key, sizes[i]])),
      })),
    };
  }
  return {
    values: { processors: trials[0]?.enough.processors ?? NaN, nodes: NaN, today },
    tables: [
      findingsTable(clock, {
        Size: findings,
        "Your columns": cautions,
        Machine: [...description, ...ignored],
      }),
      {
        id: "machines",
        title: "Metrics at the required size",
        clock,
        ...shownColumns(
          [...columnsOf({ policy: ["Policy", "text"] }), ...METRIC_COLUMNS],
          anyUsesDeadlines(policies),
        ),
        rows: answers.map(({ name, enough: { meanWaits, verdict, ...metrics } }) => ({
          policy: name,
          ...metrics,
        })),
        colours: answers.map(({ colour }) => colour),
      },
      ...(isDivided ? [poolsTable()] : []),
    ],
    columns: {},
    uses: [{ ...use, machine: undefined }],
    notes: [
      ...cautions,
      ...description,
      ...(isDivided ? [BY_POOL] : []),
      ...ignored,
      "Every machine gets the same jobs, at the same times.",
      ...notes,
    ],
    model: trials,
  };
}
