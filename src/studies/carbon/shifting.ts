import { sum } from "d3-array";
import type { OnProgress } from "../../contracts/experiment";
import { Profile } from "../../engines/scheduling/profile";
import { HOUR } from "../../math/calendar";
import type { Intensity } from "./intensity";

/** A later start or another region must be better by this share. */
const TIE = 1e-9;
const TASKS_BETWEEN_REPORTS = 512;

export interface Task {
  submit: number;
  runtime: number;
  width: number;
  /** Its power, as a multiple of that of as many average processors. */
  draw?: number;
}

export interface Region {
  name: string;
  truth: Intensity;
  forecast: Intensity;
  /** Per processor, including the facility's overhead. */
  kilowatts: number;
  processors: number;
  /** The grams emitted by sending one job here. */
  transfer: number;
}

type Piece = [from: number, to: number];

export interface Placement {
  region: number;
  /** In order of time. */
  pieces: Piece[];
  isMiss?: boolean;
}

export interface Flexibility {
  slack: number;
  /** Whether a job may run outside the home region, which is the first. */
  canMove?: boolean;
  canInterrupt?: boolean;
  hasPerfectForecast?: boolean;
}

export const gramsOf = (
  { width, draw = 1 }: Task,
  region: Region,
  pieces: Piece[],
  intensity = region.truth,
) =>
  region.transfer +
  width * draw * region.kilowatts * sum(pieces, ([from, to]) => intensity.between(from, to));

/**
 * The cleanest start within the free stretches. Emissions are linear between the starts that put
 * either end of the job on an hour, so only those and the stretches' ends need be tried.
 */
export function cleanestWindow(
  free: Piece[],
  runtime: number,
  latest: number,
  intensity: Intensity,
): Piece[] | undefined {
  let [best, least] = [NaN, Infinity];
  function consider(start: number): void {
    const grams = intensity.between(start, start + runtime);
    if (grams < least * (1 - TIE) || (grams <= least * (1 + TIE) && start < best))
      [best, least] = [start, grams];
  }
  for (const [from, to] of free) {
    const last = Math.min(to - runtime, latest);
    // Not `last < from`, which rounding can make true of a job that fits exactly.
    if (from + runtime > to || from > latest) continue;
    consider(from);
    if (last <= from) continue;
    consider(last);
    for (const lead of [0, runtime])
      for (let hour = Math.ceil((from + lead) / HOUR); hour * HOUR - lead < last; hour++)
        consider(Math.max(from, hour * HOUR - lead));
  }
  return Number.isNaN(best) ? undefined : [[best, best + runtime]];
}

function cleanestHours(free: Piece[], runtime: number, intensity: Intensity): Piece[] | undefined {
  const hours: Piece[] = [];
  for (const [from, to] of free)
    for (let hour = Math.floor(from / HOUR); hour * HOUR < to; hour++)
      hours.push([Math.max(from, hour * HOUR), Math.min(to, (hour + 1) * HOUR)]);
  const pieces: Piece[] = [];
  let left = runtime;
  for (const [from, to] of hours.sort((a, b) => intensity.at(a[0]) - intensity.at(b[0]))) {
    pieces.push([from, Math.min(to, from + left)]);
    left -= to - from;
    if (left <= TIE * runtime) return pieces.sort((a, b) => a[0] - b[0]);
  }
  return undefined;
}

/** Takes the tasks in order of arrival, and decides by the forecast. Ties go to home, and then to the earliest. */
export function shift(
  tasks: Task[],
  regions: Region[],
  flexibility: Flexibility,
  onProgress?: OnProgress,
): Placement[] {
  const {
    slack,
    canMove: roams,
    canInterrupt: interrupts,
    hasPerfectForecast: foresees,
  } = flexibility;
  const open = roams ? regions : regions.slice(0, 1);
  const profiles = open.map(({ processors }) => new Profile([0], [processors * (1 + TIE)]));
  return tasks.map((task, i) => {
    const { submit, runtime, width } = task;
    if (i % TASKS_BETWEEN_REPORTS === 0) onProgress?.(i / tasks.length);
    let [best, least]: [Placement | undefined, number] = [undefined, Infinity];
    for (const [place, region] of open.entries()) {
      const intensity = foresees ? region.truth : region.forecast;
      profiles[place].advanceTo(submit);
      const free = profiles[place].gaps(width, submit + slack + runtime);
      const pieces = interrupts
        ? cleanestHours(free, runtime, intensity)
        : cleanestWindow(free, runtime, submit + slack, intensity);
      const grams = pieces ? gramsOf(task, region, pieces, intensity) : Infinity;
      if (pieces && grams < least * (1 - TIE)) [best, least] = [{ region: place, pieces }, grams];
    }
    if (!best) {
      const start = profiles[0].earliest(width, runtime);
      best = { region: 0, pieces: [[start, start + runtime]], isMiss: true };
    }
    for (const [from, to] of best.pieces) profiles[best.region].take(width, from, to);
    return best;
  });
}
