import type { Result, RunContext } from "../../../contracts/analysis";
import { resolveParameters } from "../../../contracts/parameters";
import { describeMisfits } from "../../../engines/cluster/describe";
import { type ClusterSimulation, replaysFor } from "../../../engines/cluster/simulation";
import { sumsOf } from "../../../engines/scheduling/schedule";
import { findingsTable } from "../../../figures/findings";
import { gather, indicesWhere } from "../../../math/order";
import { configurationLines } from "../../../trace/cluster/configuration-lines";
import { numberColumn, spreadRows } from "../../../trace/columns";
import { counted, listed } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { simulate } from "../declaration";
import { busiestPartition, largestNodeIn, linesTable } from "../on-nodes/changes";
import { fidelityOf, ofUnchanged, withVerdict } from "../on-nodes/fidelity";
import {
  conventionsOf,
  describeCluster,
  logUseOf,
  mediansOf,
  replaysOnNodes,
  waitsIn,
} from "../on-nodes/replays";
import type { SimulateParameters } from "../parameters";
import type { ChangeParameters } from "./declaration";
import { describeEffects, effectsTable, type Paired, totalEffect } from "./effects";
import { examplesFor } from "./examples";

/** Fewer replays than this give intervals too wide to say anything. */
const FEWEST_REPLAYS = 4;

export interface ChangeModel extends Paired {
  verdict: string;
  /** Changes that could be typed for this cluster, each with what it does. */
  examples: [string, string][];
}

/** The scored jobs that both can start, each with its waits in every replay of both. */
function paired(before: ClusterSimulation, after: ClusterSimulation): Paired {
  const placeAfter = new Int32Array(before.workload.jobs.length).fill(-1);
  for (const [place, job] of after.kept.entries()) placeAfter[job] = place;
  const common = indicesWhere(
    before.kept.length,
    (i) => before.scored[i] && placeAfter[before.kept[i]] >= 0,
  );
  const places = common.map((i) => placeAfter[before.kept[i]]);
  return {
    rows: gather(before.rows, common),
    before: waitsIn(before).map((wait) => gather(wait, common)),
    after: waitsIn(after).map((wait) => gather(wait, places)),
  };
}

export function run(
  jobs: Jobs,
  given: ChangeParameters,
  { onProgress }: RunContext<ChangeModel>,
): Result<ChangeModel> {
  const { clock } = jobs;
  const { changes: typed, load, estimate = "requested", ...shared } = given;
  const replays = given.replays ?? Math.max(FEWEST_REPLAYS, replaysFor(jobs, {}));
  const replay = (half: number, changed = {}) =>
    replaysOnNodes(
      jobs,
      resolveParameters(simulate, {
        ...shared,
        policy: "slurm",
        replays,
        ...changed,
      }) as SimulateParameters,
      (share) => onProgress?.((half + share) / 2),
    );
  // A mistyped change is refused before the other half of the work.
  const asTyped =
    typed || load !== 1 || estimate !== "requested"
      ? replay(0, { changes: typed, load, estimate })
      : undefined;
  const before = replay(asTyped ? 1 : 0);
  const changes = asTyped
    ? typed
    : `add 1 like ${largestNodeIn(before.site, busiestPartition(jobs, before.site.partitions))}`;
  const after = asTyped ?? replay(1, { changes });

  const { verdict, details } = fidelityOf(jobs, before);
  const model = { ...paired(before, after), verdict, examples: examplesFor(jobs, before.site) };
  const { before: unchangedMeanWait, after: meanWait, difference, low, high } = totalEffect(model);
  const jobsShutOut = before.scored.filter(Boolean).length - model.rows.length;
  const what = listed.format([
    ...(changes ? [`"${changes}"`] : []),
    ...(load === 1 ? [] : [`${load} times the load`]),
    ...(estimate === "requested"
      ? []
      : [
          `backfill that plans with ${estimate === "exact" ? "exact run times" : `the predictor ${estimate}`}`,
        ]),
  ]);
  const shutOut = [
    `With the change, ${counted(jobsShutOut, "job")} could no longer start. The figures below leave them out, which flatters the change.`,
    ...describeMisfits(jobs, after.workload),
  ];
  const machine = describeCluster(jobs, before, given);
  const lines = configurationLines(before.site.tables, after.site.tables);
  const medians = sumsOf(mediansOf(model.after), mediansOf(model.before), -1);
  return {
    values: { unchangedMeanWait, meanWait, difference, low, high, jobsShutOut },
    tables: [
      findingsTable(clock, {
        ...(jobsShutOut > 0 && { "Shut out": shutOut }),
        Effect: describeEffects(jobs, model, what),
        Trust: [ofUnchanged(verdict), ...details],
        Machine: machine,
      }),
      withVerdict(effectsTable(jobs, model), verdict),
      ...(lines.length > 0 ? [linesTable(lines, clock)] : []),
    ],
    columns: {
      waitChange: spreadRows(
        numberColumn("Change in wait", "duration", medians),
        model.rows,
        jobs.count,
      ),
    },
    notes: [
      `The change is ${what}. It is compared with the replay of the unchanged cluster, and not with the record.`,
      ofUnchanged(verdict),
      ...machine,
      ...conventionsOf(before, 1),
      "An interval is for one class. Among twenty that are unaffected, expect one to seem to gain or lose.",
    ],
    uses: [logUseOf(before, `The change is ${what}.`, ofUnchanged(verdict))],
    model,
  };
}
