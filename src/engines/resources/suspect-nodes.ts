import { bisectLeft, max, min, range, sum } from "d3-array";
import type { Codes } from "../../math/numbers";
import { runningSum } from "../../math/random";
import { binomialTail, discoveries } from "../../math/significance";
import type { HostIndex } from "../../trace/hosts";

/** What became of a job, as far as its nodes could be to blame. */
export const [NOT_JUDGED, NO_FAILURE, FAILURE, NODE_FAILURE] = [-1, 0, 1, 2];

const FALSE_DISCOVERIES = 0.05;
const CLEARING_LEVEL = 0.01;
/** A user's rate is shrunk towards the overall one by this many jobs. */
const PRIOR_JOBS = 5;

export interface NodeJobs {
  index: HostIndex;
  /** Each job's list of hosts, and its outcome. */
  listOf: Codes;
  outcomeOf: Codes;
  /** Each user's jobs. */
  owners: Uint32Array[];
}

/** For each node, the jobs, the failures and the node failures. */
type Counts = [jobs: Float64Array, failures: Float64Array, nodeFailures: Float64Array];

/** With `isShared`, a job on n nodes counts as 1/n on each. */
function countsOf({ index, listOf, outcomeOf }: NodeJobs, rows: Uint32Array, isShared: boolean) {
  const { names, starts, firsts, ends, sizes } = index;
  const steps = range(3).map(() => new Float64Array(names.length + 1));
  for (const job of rows) {
    const list = listOf[job];
    if (list < 0) continue;
    const weight = isShared ? 1 / sizes[list] : 1;
    for (let level = 0; level <= outcomeOf[job]; level++)
      for (let run = starts[list]; run < starts[list + 1]; run++) {
        steps[level][firsts[run]] += weight;
        steps[level][ends[run]] -= weight;
      }
  }
  // Steps that cancel leave rounding errors.
  return steps.map((each) =>
    runningSum(each.subarray(0, -1)).map((count) => (count < 1e-9 ? 0 : count)),
  ) as Counts;
}

/** Failures that come in bursts vary more than chance would have them. The worst node is left out. */
function dispersionOf(jobs: Float64Array, failures: Float64Array, rates: Float64Array): number {
  const terms = [...jobs.keys()]
    .filter((node) => jobs[node] > 0)
    .map((node) => {
      const expected = jobs[node] * rates[node];
      return (failures[node] - expected) ** 2 / (expected * (1 - rates[node]));
    });
  return terms.length > 2 ? Math.max(1, (sum(terms) - (max(terms) ?? 0)) / (terms.length - 1)) : 1;
}

interface Evidence {
  trials: number;
  failures: number;
  expected: number;
}

const noEvidence = (): Evidence => ({ trials: 0, failures: 0, expected: 0 });
const excessOf = ({ failures, expected }: Evidence) => failures - expected;

/**
 * Tests each node's failures against its users' rates on the other nodes. docs/methods.md has the
 * method. `expected` counts whole jobs, to be set beside the node's failures.
 */
export function suspectNodes(given: NodeJobs): { expected: Float64Array; isSuspect: boolean[] } {
  const { names } = given.index;
  const [allJobs, allNodeFailures] = [0, 1].map(() => new Float64Array(names.length));
  let failed = 0;
  for (const rows of given.owners) {
    const [jobs, failures, nodeFailures] = countsOf(given, rows, true);
    failed += sum(failures);
    for (let node = 0; node < names.length; node++) {
      allJobs[node] += jobs[node];
      allNodeFailures[node] += nodeFailures[node];
    }
  }
  const [judged, nodeFailed] = [sum(allJobs), sum(allNodeFailures)];
  const overall = (failed + 0.5) / (judged + 1);

  const expected = new Float64Array(names.length);
  const [evidence, worstUser] = [names.map(noEvidence), names.map(noEvidence)];
  for (const rows of given.owners) {
    const [jobs, failures] = countsOf(given, rows, true);
    const [wholeJobs] = countsOf(given, rows, false);
    const [ownJobs, ownFailures] = [sum(jobs), sum(failures)];
    const rates = jobs.map(
      (here, node) =>
        (ownFailures - failures[node] + PRIOR_JOBS * overall) / (ownJobs - here + PRIOR_JOBS),
    );
    const dispersion = dispersionOf(jobs, failures, rates);
    for (let node = 0; node < names.length; node++) {
      if (jobs[node] === 0) continue;
      expected[node] += wholeJobs[node] * rates[node];
      // The rate elsewhere is itself an estimate, and a poor one for a user who keeps to this node.
      const scale = dispersion * (1 + jobs[node] / (ownJobs - jobs[node] + PRIOR_JOBS));
      const trials = jobs[node] / scale;
      const own = { trials, failures: failures[node] / scale, expected: trials * rates[node] };
      evidence[node].trials += own.trials;
      evidence[node].failures += own.failures;
      evidence[node].expected += own.expected;
      if (excessOf(own) > excessOf(worstUser[node])) worstUser[node] = own;
    }
  }

  const tested = range(names.length).filter((node) => allJobs[node] > 0);
  const pValues = tested.map((node) => {
    const [trials, failures, likely] = (["trials", "failures", "expected"] as const).map(
      (key) => evidence[node][key] - worstUser[node][key],
    );
    const ofUsers = trials > 1e-9 ? binomialTail(failures, trials, likely / trials) : 1;
    if (nodeFailed === 0) return ofUsers;
    const elsewhere = (nodeFailed - allNodeFailures[node] + 1) / (judged - allJobs[node] + 2);
    return 2 * Math.min(ofUsers, binomialTail(allNodeFailures[node], allJobs[node], elsewhere));
  });
  const isFound = discoveries(pValues, FALSE_DISCOVERIES);
  const suspects = tested
    .map((node, i) => {
      const { expected, trials } = evidence[node];
      return { node, pValue: pValues[i], usualRate: expected / trials };
    })
    .filter((_, i) => isFound[i]);
  const isSuspect = names.map(() => false);
  for (const { node } of withoutBystanders(given, suspects)) isSuspect[node] = true;
  return { expected, isSuspect };
}

interface Suspect {
  node: number;
  pValue: number;
  /** The share of its jobs that its users would fail anywhere. */
  usualRate: number;
}

/**
 * A faulty node fails the jobs that it shares with healthy ones. So a suspect is cleared if its jobs
 * do well when no stronger suspect is with it. The suspects must be in order of their nodes.
 */
function withoutBystanders({ index, listOf, outcomeOf }: NodeJobs, suspects: Suspect[]): Suspect[] {
  const { starts, firsts, ends, sizes } = index;
  const byList = range(3).map(() => new Float64Array(sizes.length));
  for (let job = 0; job < listOf.length; job++)
    for (let level = 0; listOf[job] >= 0 && level <= outcomeOf[job]; level++)
      byList[level][listOf[job]]++;
  const nodes = suspects.map(({ node }) => node);
  const [apart, shared] = [0, 1].map(() => suspects.map(() => [0, 0, 0]));
  for (let list = 0; list < sizes.length; list++) {
    const present: number[] = [];
    for (let run = starts[list]; run < starts[list + 1]; run++)
      for (let i = bisectLeft(nodes, firsts[run]); i < nodes.length && nodes[i] < ends[run]; i++)
        present.push(i);
    const strongest = min(present, (i) => suspects[i].pValue);
    for (const i of present) {
      const counts = (suspects[i].pValue === strongest ? apart : shared)[i];
      for (let level = 0; level < counts.length; level++) counts[level] += byList[level][list];
    }
  }
  return suspects.filter(({ usualRate }, i) => {
    const [[jobs, failures, nodeFailures], [sharedJobs, sharedFailures]] = [apart[i], shared[i]];
    if (jobs === 0 || sharedJobs === 0 || nodeFailures > 0) return true;
    const sharedRate = (sharedFailures + 0.5) / (sharedJobs + 1);
    const isBetterApart = binomialTail(jobs - failures, jobs, 1 - sharedRate) < CLEARING_LEVEL;
    return !isBetterApart || binomialTail(failures, jobs, usualRate) < CLEARING_LEVEL;
  });
}
