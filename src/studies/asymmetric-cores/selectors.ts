import { median, shuffler } from "d3-array";
import type { Random } from "../../math/random";
import type { Cores, Selector, Thread } from "./processor";

const QUANTA_BETWEEN_LABELS = 10;

/** Negative if a core prefers the first thread. */
type Preference = (a: Thread, b: Thread, isBig: boolean) => number;

/** Core by core, the big ones first, each takes the free thread that it prefers. */
function takeInTurn(runnable: Thread[], { big, little }: Cores, prefers: Preference) {
  const placed: (Thread | undefined)[] = [];
  for (let core = 0; core < big + little; core++) {
    let best: Thread | undefined;
    for (const thread of runnable)
      if ((!best || prefers(thread, best, core < big) < 0) && !placed.includes(thread))
        best = thread;
    placed.push(best);
  }
  return placed;
}

/** Picks the threads that have run least, and assigns them to cores at random. */
export function leastRun(cores: Cores, random: Random): Selector {
  const shuffle = shuffler(random);
  return (runnable) => shuffle(takeInTurn(runnable, cores, (a, b) => a.ran - b.ran));
}

interface Factors {
  speedUp: boolean;
  criticality: boolean;
}

/** Threads of jobs within `lead` of the least served come first, by label and then by criticality. */
export function coordinated(cores: Cores, lead: number, factors: Factors): Selector {
  const urgency = (thread: Thread) => (factors.criticality ? thread.criticality : 0);
  function label(runnable: Thread[]): void {
    const medianSpeedUp = median(runnable, ({ estimate }) => estimate) ?? 0;
    const medianUrgency = median(runnable, urgency) ?? 0;
    for (const thread of runnable) {
      if (thread.estimate > medianSpeedUp) thread.label = "big";
      else thread.label = urgency(thread) <= medianUrgency ? "little" : "any";
    }
  }
  const distance = ({ label: preferred }: Thread, isBig: boolean) =>
    preferred === "any" ? 1 : (preferred === "big") === isBig ? 0 : 2;
  let limit = 0;
  const prefers: Preference = (a, b, isBig) =>
    Number(a.job.virtualTime > limit) - Number(b.job.virtualTime > limit) ||
    distance(a, isBig) - distance(b, isBig) ||
    urgency(b) - urgency(a) ||
    a.job.virtualTime - b.job.virtualTime ||
    a.ran - b.ran;
  return (runnable, quantum) => {
    if (factors.speedUp && quantum % QUANTA_BETWEEN_LABELS === 0) label(runnable);
    limit = Infinity;
    for (const { job } of runnable) limit = Math.min(limit, job.virtualTime + lead);
    return takeInTurn(runnable, cores, prefers);
  };
}
