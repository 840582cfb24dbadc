import { range, sum } from "d3-array";
import type { Result } from "../../contracts/analysis";
import { FAILURE, suspectNodes } from "../../engines/resources/suspect-nodes";
import { findingsTable } from "../../figures/findings";
import { columnsOf, type Table } from "../../figures/table";
import { membersOf, recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import { runningSum } from "../../math/random";
import { tallyOf } from "../../query/aggregates";
import { inClasses, type RowSet, unsliced, within } from "../../query/row-set";
import { InputError } from "../../trace/errors";
import { quote } from "../../trace/expression/literals";
import { howToGet } from "../../trace/fields";
import { counted, formatNumber, listed, whole } from "../../trace/format";
import { type HostIndex, hostIndexOf } from "../../trace/hosts";
import { hoursOf, type Jobs } from "../../trace/jobs";
import { type Resource, resourceOf } from "../../trace/resources";
import type { NodesParameters } from "./declaration";
import { blameOf, ENDINGS } from "./outcomes";

/** The clause that a click on a node replaces. */
export const SOURCE = "hosts";
const MOST_NAMED = 3;
const OWNERS = ["user", "account", "project", "group"];

export const onHosts = (list: string) => `${quote(list)} in hosts`;

export const indexOf = (jobs: Jobs) => hostIndexOf(jobs.texts("hosts").texts);

/** Adds each list's amount to each of its nodes. */
function byNode({ names, starts, firsts, ends }: HostIndex, amounts: Float64Array): Float64Array {
  const steps = new Float64Array(names.length + 1);
  for (let list = 0; list < amounts.length; list++)
    for (let run = starts[list]; run < starts[list + 1]; run++) {
      steps[firsts[run]] += amounts[list];
      steps[ends[run]] -= amounts[list];
    }
  return runningSum(steps.subarray(0, -1));
}

const failedAmong = (jobs: Jobs, rows?: RowSet) =>
  within(rows, unsliced(inClasses(blameOf(jobs), ENDINGS.length, range(FAILURE, ENDINGS.length))));

function jobsByList(jobs: Jobs, rows?: RowSet, weights?: ReturnType<typeof hoursOf>) {
  const { codes, texts } = jobs.texts("hosts");
  return tallyOf(rows, codes, texts.length, weights);
}

export const jobsByNode = cached((rows: RowSet | undefined, jobs: Jobs) =>
  byNode(indexOf(jobs), jobsByList(jobs, rows)),
);

/** Always of the whole workload, since a selection would bias the test. */
export const suspectsOf = cached((jobs: Jobs) => {
  const { codes, texts } = jobs.texts(OWNERS.find((field) => jobs.has(field)) ?? "user");
  // Jobs with no owner count as one more.
  const ownerOf = recoded(codes, [texts.length, ...texts.keys()], texts.length + 1);
  return suspectNodes({
    index: indexOf(jobs),
    listOf: jobs.texts("hosts").codes,
    outcomeOf: blameOf(jobs),
    owners: membersOf(ownerOf, texts.length + 1).filter(({ length }) => length > 0),
  });
});

export function valuesOf(jobs: Jobs, rows?: RowSet) {
  const used = jobsByNode(rows, jobs);
  const ifJudged = (count: number) => (jobs.has("status") ? count : NaN);
  return {
    nodes: used.filter(Boolean).length,
    suspects: ifJudged(suspectsOf(jobs).isSuspect.filter((is, node) => is && used[node]).length),
    jobs: sum(jobsByList(jobs, rows)),
    failures: ifJudged(sum(jobsByList(jobs, failedAmong(jobs, rows)))),
  };
}

/** Suspects first, and then by how far the failures exceed those expected. */
export function nodesTable(jobs: Jobs, resource: Resource, among?: RowSet): Table {
  const [index, rows] = [indexOf(jobs), unsliced(among)];
  const { expected, isSuspect } = suspectsOf(jobs);
  const [used, failures] = [rows, failedAmong(jobs, rows)].map((each) => jobsByNode(each, jobs));
  const listHours = jobsByList(jobs, rows, hoursOf(jobs, resource));
  const hours = byNode(
    index,
    listHours.map((all, list) => all / index.sizes[list] || 0),
  );
  const excess = (node: number) => failures[node] - (rows ? 0 : expected[node]);
  const order = range(used.length)
    .filter((node) => used[node] > 0)
    .sort((a, b) => +isSuspect[b] - +isSuspect[a] || excess(b) - excess(a));
  const ifJudged = (count: number) => (jobs.has("status") ? count : NaN);
  return {
    id: "nodes",
    title: "Failures by node",
    hint: rows
      ? "The selected jobs of each node; whether it is suspect is judged from all jobs"
      : "Expected failures follow from how often the same users' jobs fail on other nodes",
    tip: "Click one to select its jobs",
    clock: jobs.clock,
    columns: columnsOf({
      node: ["Node", "text"],
      jobs: ["Jobs", "count"],
      failures: ["Failures", "count"],
      ...(!rows && { expected: ["Expected", "number"] }),
      suspect: ["Suspect", "flag"],
      [resource.hours]: [resource.hoursLabel, "number"],
    }),
    rows: order.map((node) => ({
      node: index.names[node],
      jobs: used[node],
      failures: ifJudged(failures[node]),
      ...(!rows && { expected: ifJudged(expected[node]) }),
      suspect: Number(isSuspect[node]),
      [resource.hours]: jobs.has(resource.size) ? Math.max(0, hours[node]) : NaN,
    })),
    sortable: true,
    picks: { source: SOURCE, expressions: order.map((node) => onHosts(index.names[node])) },
  };
}

function verdictOf(jobs: Jobs, { rows }: Table): string[] {
  if (!jobs.has("status")) return ["The log has no outcomes, so no node can be judged."];
  const suspects = rows.filter(({ suspect }) => suspect);
  if (suspects.length === 0) {
    const hasOwners = OWNERS.some((field) => jobs.has(field));
    return [
      hasOwners
        ? `No node fails more jobs than its users explain, of the ${whole.format(rows.length)} that ran any.`
        : "The log names no users, so a node's failures cannot be told from one user's.",
    ];
  }
  const named = suspects
    .slice(0, MOST_NAMED)
    .map(
      ({ node, jobs, failures, expected }) =>
        `${node} failed ${whole.format(Number(failures))} of ${counted(Number(jobs), "job")}, against ${formatNumber(Math.round(10 * Number(expected)) / 10)} expected.`,
    );
  const subject =
    suspects.length > MOST_NAMED
      ? `${whole.format(suspects.length)} of ${counted(rows.length, "node")}`
      : listed.format(suspects.map(({ node }) => String(node)));
  const verb = suspects.length > 1 ? "fail more jobs than their" : "fails more jobs than its";
  return [`${subject} ${verb} users explain.`, ...named];
}

export function run(jobs: Jobs, parameters: NodesParameters): Result<null> {
  jobs.require("hosts", "the view of nodes");
  if (jobs.find("hosts")?.kind !== "text")
    throw new InputError(
      `This log's hosts are numbers, and not lists of nodes. ${howToGet("hosts")}`,
    );
  const table = nodesTable(jobs, resourceOf(jobs, parameters.resource));
  const values = valuesOf(jobs);
  const unplaced = jobs.count - values.jobs;
  return {
    values,
    tables: [findingsTable(jobs.clock, { Nodes: verdictOf(jobs, table) }), table],
    columns: {},
    notes: [
      "Cancellations, timeouts and deaths out of memory are no failures of a node. A job on several nodes counts on each, and its hours are divided evenly among them.",
      "A node is suspect if its excess of failures remains without its worst user, at a false discovery rate of 5% (Benjamini and Hochberg).",
      ...(unplaced > 0 ? [`Left out ${counted(unplaced, "job")} with no hosts.`] : []),
    ],
    model: null,
  };
}
