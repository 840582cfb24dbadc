import { range, sort } from "d3-array";
import { bandAxis } from "../../figures/charts/axes";
import { CATEGORY_COLOURS, type Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import type { Clock } from "../../math/calendar";
import { counted, formatNumber } from "../../trace/format";
import { type LaneInterval, lanesFigure } from "../charts/lanes";
import { type Caption, elapsedAxis, figureBase } from "../charts/timelines";
import type { NamedBag } from "./bag";
import type { Schedule } from "./schedule";

const MOST_ROWS = 16;

/** A schedule as plain data for its charts. */
export interface Timetable extends Pick<NamedBag, "taskNames" | "machineNames" | "machines"> {
  makespan: number;
  amounts: number[][];
  stays: LaneInterval[];
}

/** Each machine runs its longest tasks first. */
export function timetableOf(
  schedule: Schedule,
  { taskNames, machineNames, machines }: NamedBag,
): Timetable {
  const stays = schedule.held.flatMap((counts, lane) => {
    const type = schedule.typeOf[lane];
    let to = 0;
    return sort(counts, ([task]) => -schedule.timeOf(task, lane)).map(([task, count]) => {
      const from = to;
      to += count * schedule.timeOf(task, lane);
      const what =
        count > 1 ? `${counted(count, "task")} of type ${taskNames[task]}` : taskNames[task];
      return {
        lane,
        from,
        to,
        kind: machines.length > CATEGORY_COLOURS ? 0 : type,
        name: `${what}, on ${machineNames[type]}`,
      };
    });
  });
  return {
    taskNames,
    machineNames,
    machines,
    makespan: schedule.makespan,
    amounts: schedule.amounts,
    stays,
  };
}

export function timetableFigure(
  caption: Caption,
  { machines, machineNames, stays }: Timetable,
  { end, clock, viewport }: { end: number; clock: Clock; viewport: Viewport },
): Figure {
  const count = machines.reduce((all, some) => all + some);
  const kinds =
    machines.length > CATEGORY_COLOURS
      ? [{ name: "Tasks", colour: "selected" as const }]
      : machineNames.map((name, colour) => ({ name, colour }));
  const lanes = count === machines.length && count <= MOST_ROWS ? machineNames : count;
  return lanesFigure(
    caption,
    clock,
    { x: elapsedAxis(1.02 * end || 1), y: { label: "Machine", lanes }, kinds, intervals: stays },
    viewport,
  );
}

/** With too many task types for a row each, consecutive types are summed. */
export function allocationFigure(
  title: string,
  { amounts, taskNames, machineNames }: Timetable,
  clock: Clock,
): Figure {
  const stride = Math.ceil(amounts.length / MOST_ROWS);
  const firsts = range(0, amounts.length, stride);
  const lastOf = (first: number) => Math.min(first + stride, amounts.length) - 1;
  const rows = firsts.map((first) =>
    stride > 1 ? `${first} to ${lastOf(first)}` : taskNames[first],
  );
  const marks = firsts.flatMap((first, row) =>
    machineNames.map((name, column) => {
      const value = amounts
        .slice(first, first + stride)
        .reduce((all, byMachine) => all + byMachine[column], 0);
      return {
        column,
        row,
        value,
        faded: false,
        text: value > 0 ? [formatNumber(value)] : undefined,
        note: [`${rows[row]}, on ${name}`],
      };
    }),
  );
  const caption = {
    id: "allocation",
    title,
    hint: "Number of tasks of each type assigned to each machine type",
  };
  return {
    ...figureBase(caption, clock),
    legend: false,
    x: bandAxis(
      "Machine",
      machineNames.map((name) => name.replace(/^Machine (?=\d+$)/, "")),
    ),
    y: bandAxis(stride > 1 ? "Tasks" : "Task type", rows, "down"),
    layers: [
      {
        kind: "heat",
        name: "Tasks",
        colour: "selected",
        measure: { label: "Tasks", unit: "count" },
        marks,
      },
    ],
  };
}
