import { sum } from "d3-array";
import { EventQueue } from "../../math/events";
import { exponentialDraws, seededRandom } from "../../math/random";
import type { Kind, Session } from "./admission";
import type { Assumptions } from "./declaration";

const [CLOSES, OPENS, TURNS] = [0, 1, 2];

/** The max-min fair frame rate: each active session gets this, or its target if that is lower. */
export function rateLevel(active: Kind[]): number {
  let [time, cost] = [1000, sum(active, (kind) => kind.cost)];
  for (const kind of active.toSorted((a, b) => a.rate - b.rate)) {
    if (kind.rate * cost > time) return time / cost;
    time -= kind.rate * kind.cost;
    cost -= kind.cost;
  }
  return Infinity;
}

export function qualityAt(frames: number, { rate }: Kind, slowest: number): number {
  if (frames >= rate) return 1;
  return frames <= slowest ? 0 : Math.log(frames / slowest) / Math.log(rate / slowest);
}

/** Called with a session's frame rate for each interval in which it is active. */
export type OnFrames = (session: number, from: number, to: number, frames: number) => void;

/** Simulates the sessions of one GPU, and returns the time for which any was open. */
export function render(
  sessions: Session[],
  { active, idle }: Pick<Assumptions, "active" | "idle">,
  onFrames: OnFrames,
): number {
  const events = new EventQueue();
  const randoms = sessions.map(({ seed }) => seededRandom(seed));
  const draws = randoms.map((random) => exponentialDraws(random));
  let interacting: number[] = [];
  let [open, before, busy] = [0, 0, 0];
  for (const [i, { start, end }] of sessions.entries()) {
    events.schedule(OPENS, i, start);
    events.schedule(CLOSES, i, end);
  }
  events.run(({ kind, subject, time }) => {
    if (time > before) {
      const level = rateLevel(interacting.map((i) => sessions[i].kind));
      for (const i of interacting)
        onFrames(i, before, time, Math.min(level, sessions[i].kind.rate));
      if (open > 0) busy += time - before;
      before = time;
    }
    const wasActive = interacting.includes(subject);
    interacting = interacting.filter((i) => i !== subject);
    open += kind === OPENS ? 1 : kind === CLOSES ? -1 : 0;
    if (kind === CLOSES || time >= sessions[subject].end) return;
    const isActive = kind === OPENS ? randoms[subject]() < active / (active + idle) : !wasActive;
    if (isActive) interacting.push(subject);
    const next = time + draws[subject]() * (isActive ? active : idle);
    if (next < sessions[subject].end) events.schedule(TURNS, subject, next);
  });
  return busy;
}
