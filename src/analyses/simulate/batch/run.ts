import { least } from "d3-array";
import type { Result } from "../../../contracts/analysis";
import { boundOf, RULES, startsInOrder } from "../../../engines/scheduling/batch";
import { type LaidOutSchedule, withLayout } from "../../../engines/scheduling/occupancy";
import { ignoredResources, prepareReplay } from "../../../engines/scheduling/prepare";
import { scheduleOf } from "../../../engines/scheduling/schedule";
import { findingsTable } from "../../../figures/findings";
import { columnsOf } from "../../../figures/table";
import { totals } from "../../../math/statistics";
import { InputError } from "../../../trace/errors";
import {
  counted,
  formatDuration,
  formatNumber,
  formatValue,
  inSentence,
} from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { z } from "../../../trace/zod";
import { WORKLOAD } from "../parameters";
import type { BatchParameters } from "./declaration";

export interface BatchModel {
  rows: Uint32Array;
  schedules: {
    id: string;
    name: string;
    colour: number;
    mean: number;
    schedule: LaidOutSchedule;
  }[];
}

export function run(jobs: Jobs, parameters: BatchParameters): Result<BatchModel> {
  const { clock } = jobs;
  const workload = z
    .object(WORKLOAD)
    .parse({ ...parameters, overrun: "run-on", missingRequest: "runtime" });
  const { input, rows: all, description } = prepareReplay(jobs, workload);
  if (parameters.from > all.length)
    throw new InputError(
      `The batch cannot start from job ${parameters.from}: only ${counted(all.length, "job")} can be replayed.`,
    );
  const stretch = [parameters.from - 1, parameters.from - 1 + parameters.jobs];
  const rows = all.slice(...stretch);
  const batch = {
    pools: input.pools,
    poolOf: input.poolOf.slice(...stretch),
    width: input.width.slice(...stretch),
    runtime: input.runtime.slice(...stretch),
  };
  const zeros = new Float64Array(rows.length);
  const schedules = Object.entries(RULES).map(([id, { name, keysOf }], colour) => {
    const timing = {
      ...batch,
      submit: zeros,
      wait: startsInOrder(batch, keysOf(batch)),
      allowed: zeros,
      user: new Int32Array(),
      users: 0,
    };
    const schedule = withLayout(scheduleOf(timing, batch.pools, workload.tau));
    return { id, name, colour, schedule, mean: totals(schedule.end).mean };
  });

  const { lowerBound, widestShare, factor } = boundOf(batch);
  const machine = [...description, ...ignoredResources(jobs, rows)];
  const room = batch.pools.length > 1 ? "its pool" : "the machine";
  const [svf] = schedules;
  const best = least(schedules, ({ mean }) => mean) ?? svf;
  const times = (ratio: number) => formatValue(ratio, "ratio", clock);
  const findings = [
    `By smallest volume first, ${counted(rows.length, "job")} end after ${formatDuration(svf.mean)} on average: at most ${times(svf.mean / lowerBound)} the optimum.`,
    best === svf
      ? "No other rule here does better."
      : `It loses to ${inSentence(best.name)} first, with ${formatDuration(best.mean)}.`,
    factor < Infinity
      ? `The widest job takes ${formatValue(widestShare, "share", clock)} of ${room}, so ${times(factor)} was guaranteed.`
      : `A job takes the whole of ${room}, so nothing was guaranteed.`,
  ];
  return {
    values: {
      jobs: rows.length,
      meanCompletion: svf.mean,
      lowerBound,
      ratio: svf.mean / lowerBound,
      widestShare,
    },
    tables: [
      findingsTable(clock, { Batch: findings, Machine: machine }),
      {
        id: "rules",
        title: "Ordering rules",
        clock,
        columns: columnsOf({
          rule: ["Goes first", "text"],
          mean: ["Mean completion", "duration"],
          ratio: ["Ratio to lower bound", "ratio"],
          makespan: ["Makespan", "duration"],
        }),
        rows: schedules.map(({ name, mean, schedule }) => ({
          rule: name,
          mean,
          ratio: mean / lowerBound,
          makespan: totals(schedule.end).max,
        })),
        colours: schedules.map(({ colour }) => colour),
      },
    ],
    columns: {},
    notes: [
      ...machine,
      `The batch is jobs ${formatNumber(parameters.from)} to ${formatNumber(parameters.from + rows.length - 1)} of the ${formatNumber(all.length)} that have a run time and are narrow enough, with their recorded run times.`,
      "The rule follows Naghshnejad, and the bound is our own. The bound holds only for a batch with known run times, and not for the policy svf.",
    ],
    model: { rows, schedules },
  };
}
