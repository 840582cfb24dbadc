import type { Result, RunContext } from "../../contracts/analysis";
import { describeClusters } from "../../engines/clustering/describe";
import { type Feature, scaled } from "../../engines/clustering/features";
import { pointsOf } from "../../engines/clustering/points";
import { proposeK } from "../../engines/clustering/propose";
import { refineSolution, type Solution, sweep } from "../../engines/clustering/sweep";
import { CATEGORY_COLOURS } from "../../figures/figure";
import { columnsOf, type Table } from "../../figures/table";
import { membersOf, tally } from "../../math/bins";
import type { Clock } from "../../math/calendar";
import { seededRandom } from "../../math/random";
import { largestFirst } from "../../trace/classes";
import { numberColumn } from "../../trace/columns";
import { capitalised, counted, inSentence, listed } from "../../trace/format";
import type { SweepParameters } from "./declaration";

/** What is clustered: windows, jobs or users. */
export interface Items {
  /** The singular noun for an item, such as "job". */
  noun: string;
  /** Each job's item, or −1 if it was left out. */
  ofJob: Int32Array;
  features: Feature[];
  /** The new job column that holds the cluster number. */
  column: { name: string; label: string };
  /** Prefixes figure ids, to keep those of windows, jobs and users distinct. */
  prefix: string;
}

export interface Clusters {
  items: Items;
  solutions: Solution[];
  /** Each item's cluster, from 0 for the largest. */
  clusterOf: Int32Array;
  descriptions: string[];
}

const SCALING = {
  log: "Features are standardised after taking ln(1 + x).",
  standard: "Features are standardised.",
  none: "Features are not scaled, so the one with the largest numbers outweighs the others.",
};

export const featureList = ({ features }: Items) =>
  listed.format(features.map(({ label }) => inSentence(label)));

/** Runs k-means for each k, chooses one k, and describes its clusters. */
export function cluster(
  items: Items,
  clock: Clock,
  parameters: SweepParameters,
  context: RunContext<Clusters>,
): Result<Clusters> {
  const { maxK, scale, seed } = parameters;
  const points = pointsOf(items.features.map((feature) => scaled(feature, scale)));
  const lastK = Math.max(maxK, parameters.k ?? 1);
  const solutions =
    context.earlier?.solutions.length === lastK
      ? context.earlier.solutions
      : sweep(points, lastK, seededRandom(seed), context.onProgress);
  const wanted = parameters.k ?? proposeK(points, solutions, CATEGORY_COLOURS, seededRandom(seed));
  const { k, wss, start } = solutions[Math.min(wanted, solutions.length) - 1];
  const { clusterOf, count } = numberedBySize(refineSolution(points, start).labels, k);
  const descriptions = describeClusters(items.features, membersOf(clusterOf, count), clock);
  const model = { items, solutions, clusterOf, descriptions };

  const notes = [SCALING[scale]];
  if (parameters.k === undefined)
    notes.push(`k = ${k} is proposed from the curve's knee and a sampled silhouette.`);
  if (k < wanted)
    notes.push(
      `The data has only ${counted(k, `distinct ${items.noun}`)}, so k is ${k} and not ${wanted}.`,
    );
  const ofJob = new Float64Array(items.ofJob).map((item) => (item < 0 ? NaN : clusterOf[item] + 1));
  return {
    values: { k, wss },
    tables: [elbowTable(solutions, clock), centresTable(model, clock)],
    columns: { [items.column.name]: numberColumn(items.column.label, "identifier", ofJob) },
    notes,
    model,
  };
}

/** Numbers clusters by size, so that their numbers and colours are stable. */
function numberedBySize(labels: Int32Array, k: number) {
  const order = largestFirst(tally(labels, k));
  const numbers = Array.from({ length: k }, (_, label) => order.indexOf(label));
  return { clusterOf: labels.map((label) => numbers[label]), count: order.length };
}

function elbowTable(solutions: Solution[], clock: Clock): Table {
  return {
    id: "elbow",
    title: "Elbow curve",
    clock,
    columns: columnsOf({ k: ["k", "count"], wss: ["Within-cluster sum of squares", "number"] }),
    rows: solutions.map(({ k, wss }) => ({ k, wss })),
  };
}

/** For each feature, its mean in each cluster. */
export function centresOf({
  items,
  clusterOf,
  descriptions: { length },
}: Clusters): Float64Array[] {
  const sizes = tally(clusterOf, length);
  return items.features.map(({ values }) =>
    tally(clusterOf, length, undefined, values).map((sum, cluster) => sum / sizes[cluster]),
  );
}

function centresTable(model: Clusters, clock: Clock): Table {
  const { items, clusterOf, descriptions } = model;
  const { noun, features, ofJob } = items;
  const sizes = tally(clusterOf, descriptions.length);
  const jobs = tally(clusterOf, descriptions.length, undefined, tally(ofJob, clusterOf.length));
  const centres = centresOf(model);
  const plural = `${noun}s`;
  // If the items are jobs, both keys are "jobs" and give one column.
  const counts = columnsOf({
    [plural]: [capitalised(plural), "count"],
    jobs: ["Jobs", "count"],
  });
  const taken = ["cluster", "description", "selected", ...counts.map(({ key }) => key)];
  const means = features.map(({ key, label, unit }) => ({
    key: taken.includes(key) ? `mean ${key}` : key,
    label,
    unit: unit === "count" || unit === "weekday" || unit === "identifier" ? "number" : unit,
  }));
  return {
    id: "centres",
    title: "Cluster centres",
    hint: `Means over each cluster's ${plural}, in the original units; interquartile ranges in brackets`,
    tip: "Click to select its jobs",
    clock,
    columns: [
      { key: "cluster", label: "Cluster", unit: "identifier" },
      ...counts,
      ...means,
      { key: "description", label: "Description", unit: "text" },
    ],
    rows: descriptions.map((description, i) => ({
      cluster: i + 1,
      [plural]: sizes[i],
      jobs: jobs[i],
      ...Object.fromEntries(means.map(({ key }, feature) => [key, centres[feature][i]])),
      description,
    })),
  };
}
