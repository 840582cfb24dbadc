import { max, min, nice, range } from "d3-array";
import { coveringEdges, roundSteps, spreadOf } from "../../math/bins";
import { cached } from "../../math/cache";
import { DAY, HOUR, MINUTE } from "../../math/calendar";
import { mapped, type Numbers } from "../../math/numbers";
import { gather } from "../../math/order";
import type { Period } from "../../math/periods";
import type { Unit } from "../../trace/columns";
import type { Jobs } from "../../trace/jobs";
import type { Axis, BrushAxis } from "../figure";

const inUnit = (seconds: number, amounts: number[]) => amounts.map((amount) => amount * seconds);
const DURATION_STEPS = [
  ...roundSteps(-3, 2).filter((seconds) => seconds < MINUTE),
  ...inUnit(MINUTE, [1, 1.5, 2.5, 4, 6, 10, 15, 25, 40]),
  ...inUnit(HOUR, [1, 1.5, 2.5, 4, 6, 10, 16]),
  ...inUnit(DAY, roundSteps(0, 5)),
];
const NUMBER_STEPS = roundSteps(-9, 18);

/** An axis with the bin edges that go with it. */
export interface BinnedAxis {
  axis: Axis;
  edges: number[];
}

/** A log axis that covers the values, with a place for zero if they have one. */
export function logAxis(label: string, unit: Unit, ...values: Numbers[]): BinnedAxis {
  const edges = coveringEdges(
    unit === "duration" ? DURATION_STEPS : NUMBER_STEPS,
    spreadOf(...values),
  );
  const zero = edges[0] === 0;
  const [from, to] = [edges[zero ? 1 : 0], edges[edges.length - 1]];
  return { axis: { label, unit, scale: "log", from, to, zero }, edges };
}

/** Given `peers`, it covers their values too, so that charts side by side can be compared. */
export function fieldAxis(jobs: Jobs, field: string, peers: Numbers[] = []) {
  const unit = jobs.unit(field);
  const { axis, edges } = logAxis(jobs.label(field), unit, jobs.values(field), ...peers);
  const brush: BrushAxis = { field, unit, stops: edges };
  return { axis, edges, brush };
}

/** From zero to a round number at or above the greatest value. */
export function linearAxis(label: string, unit: Unit, values: Iterable<number>): Axis {
  let greatest = 0;
  for (const value of values) if (value > greatest) greatest = value;
  return { label, unit, scale: "linear", from: 0, to: nice(0, greatest || 1, 4)[1] };
}

export function bandAxis(label: string, bands: string[], direction: "up" | "down" = "up"): Axis {
  const [from, to] = direction === "up" ? [0, bands.length] : [bands.length, 0];
  return { label, unit: "number", scale: "linear", from, to, bands };
}

export function timeAxis(label: string, from: number, to: number): Axis {
  return { label, unit: "time", scale: "linear", from, to };
}

const QUANTITY_NAMES = new Map([
  ["wait", "Wait time"],
  ["processors", "Processor count"],
  ["gpus", "GPU count"],
  ["nodes", "Node count"],
]);

/** A field's name in a chart title, where some column labels are too terse. */
export const quantityName = (field: string, label: string) => QUANTITY_NAMES.get(field) ?? label;

export function periodName({ unit, count }: Period): string {
  return count === 1 ? unit : `${count} ${unit}s`;
}

const MAX_STOPS = 150;

/** An axis of job numbers in submission order. A brush on it selects by submission time. */
export const orderAxis = cached((jobs: Jobs, rows?: Uint32Array) => {
  const submit = rows ? gather(jobs.values("submit"), rows) : jobs.values("submit");
  const { length } = submit;
  const firstOfItsSecond = (i: number) => {
    let first = i;
    while (first > 0 && submit[first - 1] === submit[i]) first--;
    return first;
  };
  const stops = [...new Set(range(0, length, Math.ceil(length / MAX_STOPS)).map(firstOfItsSecond))];
  const values = [...stops.map((i) => submit[i]), submit[length - 1] + 1];
  const brush: BrushAxis = { field: "submit", unit: "time", stops: [...stops, length], values };
  const axis = { ...linearAxis("Job number, in submission order", "count", []), to: length };
  return { axis, brush, values: mapped(submit, (_, i) => i + 0.5) };
});

/** An axis with round ends that covers the values and zero. */
export function signedAxis(label: string, unit: Unit, values: number[]): Axis {
  const [from, to] = nice(Math.min(0, min(values) ?? 0), Math.max(0, max(values) ?? 0) || 1, 4);
  return { label, unit, scale: "linear", from, to };
}

export const shareAxis = (label: string) => linearAxis(label, "share", [1]);

/** An axis that fits the values tightly, with a margin for the dots at its ends. */
export function tightAxis({ label, unit }: Pick<Axis, "label" | "unit">, values: number[]): Axis {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = (most - least || most || 1) / 25;
  return {
    label,
    unit,
    scale: "linear",
    from: least < 0 ? least - margin : Math.max(0, least - margin),
    to: most + margin,
  };
}
