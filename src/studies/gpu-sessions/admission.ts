import { greatest, least, range, sum } from "d3-array";
import { EventQueue } from "../../math/events";

const [DEPARTURE, ARRIVAL] = [0, 1];
const SLACK = 1e-9;

export interface Kind {
  name: string;
  /** Milliseconds per frame, frames per second, and gigabytes. */
  cost: number;
  rate: number;
  memory: number;
}

export interface Session {
  start: number;
  end: number;
  kind: Kind;
  /** Seeds its active and idle periods, so that they are the same under every policy. */
  seed: number;
}

const loadOf = ({ cost, rate }: Kind) => (cost * rate) / 1000;

/**
 * The probability that demand exceeds one GPU, if each session is active independently with
 * probability `active`.
 */
export function overloadChance(kinds: Kind[], active: number): number {
  let chances = new Map([[0, 1]]);
  for (const kind of kinds) {
    const next = new Map<number, number>();
    for (const [load, chance] of chances) {
      const busier = Number((load + loadOf(kind)).toFixed(9));
      next.set(load, (next.get(load) ?? 0) + chance * (1 - active));
      if (busier <= 1) next.set(busier, (next.get(busier) ?? 0) + chance * active);
    }
    chances = next;
  }
  return 1 - sum(chances.values());
}

/** Whether a GPU may hold these sessions, apart from their memory. */
export type Admits = (kinds: Kind[]) => boolean;

export function admissionRules(risk: number, active: number) {
  const known = new Map<string, boolean>();
  return {
    statistical(kinds) {
      const key = kinds
        .map(({ name }) => name)
        .sort()
        .join();
      if (!known.has(key)) known.set(key, overloadChance(kinds, active) <= risk + SLACK);
      return known.get(key) === true;
    },
    dedicated: (kinds) => kinds.length === 1,
    peak: (kinds) => sum(kinds, loadOf) <= 1 + SLACK,
    bestEffort: () => true,
  } satisfies Record<string, Admits>;
}

export interface Pool {
  gpus: number;
  gpuMemory: number;
  placement: "pack" | "spread";
}

/** Each session's GPU, or −1 if it is rejected. */
export function admit(sessions: Session[], admits: Admits, pool: Pool): number[] {
  const events = new EventQueue();
  const open = range(pool.gpus).map((): Session[] => []);
  const places = sessions.map(() => -1);
  const choose = pool.placement === "pack" ? greatest : least;
  for (const [i, { start }] of sessions.entries()) events.schedule(ARRIVAL, i, start);
  events.run(({ kind, subject }) => {
    const session = sessions[subject];
    if (kind === DEPARTURE) {
      open[places[subject]] = open[places[subject]].filter((each) => each !== session);
      return;
    }
    const feasible = open.filter((onGpu) => {
      const kinds = [...onGpu, session].map((each) => each.kind);
      return sum(kinds, ({ memory }) => memory) <= pool.gpuMemory + SLACK && admits(kinds);
    });
    const chosen = choose(feasible, (each) => sum(each, (other) => loadOf(other.kind)));
    if (!chosen) return;
    chosen.push(session);
    places[subject] = open.indexOf(chosen);
    events.schedule(DEPARTURE, subject, session.end);
  });
  return places;
}

export const rejectedOf = (places: number[]) =>
  places.filter((gpu) => gpu < 0).length / places.length;
