import { sum } from "d3-array";
import { EventQueue } from "../../math/events";

const [DEPARTURE, ARRIVAL] = [0, 1];
const SLACK = 1e-9;

export interface Kind {
  name: string;
  /** Milliseconds per frame, frames per second, and gigabytes. */
  cost: number;
  rate: number;
  memory: number;
  /** The share of its time that it is active, if that is recorded. */
  active?: number;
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
 * its own probability, or else with `usual`.
 */
export function overloadChance(kinds: Kind[], usual: number): number {
  let chances = new Map([[0, 1]]);
  for (const kind of kinds) {
    const { active = usual } = kind;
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

/** A GPU with some sessions. It is replaced when they change, so it can remember what fits. */
function gpuWith(sessions: Session[], admits: Admits, { gpuMemory }: Pool) {
  const kinds = sessions.map(({ kind }) => kind);
  const verdicts = new Map<Kind, boolean>();
  function takes(kind: Kind): boolean {
    let verdict = verdicts.get(kind);
    if (verdict !== undefined) return verdict;
    const all = [...kinds, kind];
    verdict = sum(all, ({ memory }) => memory) <= gpuMemory + SLACK && admits(all);
    verdicts.set(kind, verdict);
    return verdict;
  }
  return { sessions, load: sum(kinds, loadOf), takes };
}

/** Each session's GPU, or −1 if it is rejected. */
export function admit(sessions: Session[], admits: Admits, pool: Pool): number[] {
  const events = new EventQueue();
  const gpus = new Array(pool.gpus).fill(gpuWith([], admits, pool)) as ReturnType<typeof gpuWith>[];
  const places = sessions.map(() => -1);
  const sign = pool.placement === "pack" ? 1 : -1;
  for (const [i, { start }] of sessions.entries()) events.schedule(ARRIVAL, i, start);
  events.run(({ kind, subject }) => {
    const session = sessions[subject];
    if (kind === DEPARTURE) {
      const others = gpus[places[subject]].sessions.filter((each) => each !== session);
      gpus[places[subject]] = gpuWith(others, admits, pool);
      return;
    }
    let chosen = -1;
    for (let i = 0; i < gpus.length; i++) {
      const isBetter = chosen < 0 || sign * (gpus[i].load - gpus[chosen].load) > 0;
      if (isBetter && gpus[i].takes(session.kind)) chosen = i;
    }
    if (chosen < 0) return;
    gpus[chosen] = gpuWith([...gpus[chosen].sessions, session], admits, pool);
    places[subject] = chosen;
    events.schedule(DEPARTURE, subject, session.end);
  });
  return places;
}

export const rejectedOf = (places: number[]) =>
  places.filter((gpu) => gpu < 0).length / places.length;
