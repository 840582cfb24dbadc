import { greatest } from "d3-array";
import type { Input, RunView } from "../../../contracts/analysis";
import type { LaidOutSchedule } from "../../../engines/scheduling/occupancy";
import type { Pool } from "../../../engines/scheduling/pools";
import type { Schedule } from "../../../engines/scheduling/schedule";
import type { Records } from "../../../engines/scheduling/simulation";
import { type Colour, freeColour } from "../../../figures/figure";
import { cached } from "../../../math/cache";
import { type Mask, rowsInMask } from "../../../math/mask";
import { gather } from "../../../math/order";
import { amongRows, type RowSet, rowSetOf, unsliced, within } from "../../../query/row-set";
import { InputError } from "../../../trace/errors";
import type { Jobs } from "../../../trace/jobs";
import { comparable, importedSchedule } from "../comparison";
import type { OnNodes, Simulation } from "../model";
import { RECORDED, runName, type SimulateParameters } from "../parameters";

export type SimulationRun = RunView<SimulateParameters, Simulation>;

/** A schedule to draw. Sets and masks run over the replayed jobs. */
export interface DrawnSchedule {
  name: string;
  colour: Colour;
  jobs: Jobs;
  /** The workload's row for each replayed job. */
  rows: Uint32Array;
  schedule: LaidOutSchedule;
  /** The label of the run that made it. */
  label?: string;
  selected?: RowSet;
}

/** One of the schedules that stand side by side. */
export interface ComparedSchedule extends DrawnSchedule {
  /** The jobs that all the schedules have and score. */
  shared: Mask;
  /** Absent for recorded and imported schedules. */
  records?: Records;
  onNodes?: OnNodes;
  waitField?: string;
  run: SimulationRun;
}

const importedOrRefused = cached(
  (
    input: Input,
    jobs: Jobs,
    rows: Uint32Array,
    simulated: LaidOutSchedule,
    pools: Pool[] | undefined,
    tau: number,
  ) => {
    const onePool = pools && { pools, poolOf: new Int32Array(rows.length) };
    try {
      return importedSchedule(input, jobs, rows, { ...simulated, ...onePool }, tau);
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  },
);

/** The schedules imported from other simulators, and the reason for each that was refused. */
export function importedSchedules(runs: SimulationRun[]) {
  const [{ inputs, jobs, parameters, result }] = runs;
  const { rows, simulated } = result.model;
  // Batsim has one pool, so its schedule is checked against the largest single-pool machine of any
  // run.
  const largest = greatest(
    runs.map((run) => run.result.model.simulated).filter(({ pools }) => pools.length === 1),
    ({ processors }) => processors,
  );
  const outcomes = inputs.map((input) => ({
    name: input.title,
    schedule: importedOrRefused(input, jobs, rows, simulated, largest?.pools, parameters.tau),
  }));
  return {
    accepted: outcomes.flatMap(({ name, schedule }) =>
      typeof schedule === "string" ? [] : { name, schedule },
    ),
    refusals: outcomes.flatMap(({ schedule }) => (typeof schedule === "string" ? schedule : [])),
  };
}

/** The recorded schedule, each run's, and then any other simulator's. */
export function comparedSchedules(runs: SimulationRun[]): ComparedSchedule[] {
  const { recorded } = runs[0].result.model;
  const colours = runs.map(({ colour }) => colour);
  const { accepted } = importedSchedules(runs);
  for (const _ of accepted) colours.push(freeColour(colours, colours.at(-1)));
  const names = [RECORDED, ...runs.map(({ label }) => label)];
  const imported = accepted.map((each, i) => {
    let { name } = each;
    for (let n = 2; names.includes(name); n++) name = `${each.name} (${n})`;
    names.push(name);
    return { ...each, name, colour: colours[runs.length + i] };
  });
  const others = [...(recorded ? [recorded] : []), ...imported.map(({ schedule }) => schedule)];
  const shared = sharedJobs(
    runs.map(({ jobs, result, label }) => [result.model.rows, jobs, label]),
    others.map(({ wait }) => wait),
  );
  const simulatedSchedules = runs.map((run, i): ComparedSchedule => {
    const { label, colour, jobs, selection, result } = run;
    const { rows, simulated, records, onNodes } = result.model;
    return {
      name: recorded && label === RECORDED ? runName(label) : label,
      label,
      colour,
      waitField: `${label}.simulatedWait`,
      jobs,
      rows,
      shared: shared[i],
      selected: amongRows(unsliced(selection.rows()), rows),
      schedule: simulated,
      records,
      onNodes,
      run,
    };
  });
  const common = {
    ...simulatedSchedules[0],
    label: undefined,
    records: undefined,
    onNodes: undefined,
    waitField: undefined,
  };
  return [
    ...(recorded
      ? [
          {
            ...common,
            name: RECORDED,
            colour: "ink" as const,
            waitField: "wait",
            schedule: recorded,
          },
        ]
      : []),
    ...simulatedSchedules,
    ...imported.map((each) => ({ ...common, ...each })),
  ];
}

/**
 * For each run, a mask of the jobs that every run scores and that have a value in all of `waits`.
 * `waits` are indexed like the first run's jobs.
 */
const sharedJobs = cached(
  (runs: [rows: Uint32Array, jobs: Jobs, label: string][], waits: Float64Array[]): Mask[] => {
    const masks = runs.map(([rows, jobs]) =>
      comparable(
        runs.map(([, , label]) => gather(jobs.numbers(`${label}.simulatedSlowdown`), rows)),
      ),
    );
    // The same jobs are chosen in each mask, and in the same order. The masks are about to change.
    const chosen = masks.map((mask) => rowsInMask(mask.slice()));
    const hasWaits = comparable(waits, masks[0]);
    for (let i = 0; i < chosen[0].length; i++)
      if (!hasWaits[chosen[0][i]])
        for (const [run, mask] of masks.entries()) mask[chosen[run][i]] = 0;
    return masks;
  },
);

/** The schedules that its metrics are the mean of. */
export const replaysOf = ({ onNodes, schedule }: ComparedSchedule): Schedule[] =>
  onNodes?.replays ?? [schedule];

/** The jobs that are scored and selected. They are the same jobs, in the same order, in every schedule. */
export const countedIn = ({ shared, selected }: ComparedSchedule): RowSet =>
  within(selected, rowSetOf(shared));
