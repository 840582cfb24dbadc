import { countAtMost } from "../../math/order";
import type { Seconds } from "../../trace/metrics";

/** More than rounding can move a chain's phase. */
const PHASE_ERROR: Seconds = 0.001;

/** `rounds` jobs back to back, in each of `lanes` side by side. */
export interface Chain {
  start: Seconds;
  /** The start of the last round. */
  last: Seconds;
  rounds: number;
  lanes: number;
}

/** The starts of many jobs of one whole length, kept as chains. */
export class Chains {
  /** The earliest and latest starts. Infinite if there are none. */
  first: Seconds = Infinity;
  last: Seconds = -Infinity;
  readonly #length: Seconds;
  /** By phase, which is the remainder of any of a chain's starts when divided by the length. */
  readonly #chains: Chain[] = [];
  readonly #phases: Seconds[] = [];

  constructor(length: Seconds) {
    this.#length = length;
  }

  /** Adds jobs, joined to any chain that they follow on from or run beside. */
  add(start: Seconds, rounds: number, lanes: number): void {
    const last = this.after(start, rounds - 1);
    if (start < this.first) this.first = start;
    if (last > this.last) this.last = last;
    const phase = this.#phaseOf(start);
    const place = countAtMost(this.#phases, phase);
    for (let at = place - 1; at >= 0 && this.#phases[at] === phase; at--) {
      const chain = this.#chains[at];
      if (chain.start === start && chain.rounds === rounds) {
        chain.lanes += lanes;
        return;
      }
      if (chain.last + this.#length !== start) continue;
      const joined = Math.min(lanes, chain.lanes);
      this.#narrow(chain, joined);
      this.add(chain.start, chain.rounds + rounds, joined);
      if (joined < lanes) this.add(start, rounds, lanes - joined);
      return;
    }
    this.#chains.splice(place, 0, { start, last, rounds, lanes });
    this.#phases.splice(place, 0, phase);
  }

  /** In some of a chain's lanes, moves all but the first `staying` rounds to an earlier time. */
  move(chain: Chain, staying: number, lanes: number, to: Seconds): void {
    this.#narrow(chain, lanes);
    if (staying > 0) this.add(chain.start, staying, lanes);
    this.add(to, chain.rounds - staying, lanes);
    if (chain.last === this.last) this.#findEnds();
  }

  /** Removes the starts up to a time, and gives them in order. */
  take(until: Seconds): Seconds[] {
    const times: Seconds[] = [];
    const due = this.#chains.filter(({ start }) => start <= until);
    for (const chain of due) this.#remove(chain);
    for (let { start, rounds, lanes } of due) {
      for (; rounds > 0 && start <= until; rounds--, start += this.#length)
        for (let lane = 0; lane < lanes; lane++) times.push(start);
      if (rounds > 0) this.add(start, rounds, lanes);
    }
    this.#findEnds();
    return times.sort((a, b) => a - b);
  }

  /**
   * The chain with the latest start that is after one time and no later than another. A finite
   * interval must be shorter than a job.
   */
  latest(after: Seconds, until: Seconds): Chain | undefined {
    const chains = this.#chains;
    if (until >= this.last) return chains.find(({ last }) => last === this.last && last > after);
    const phase = this.#phaseOf(until + PHASE_ERROR);
    const place = countAtMost(this.#phases, phase);
    let found: Chain | undefined;
    let latest = after;
    for (let back = 1; back <= chains.length; back++) {
      const at = back <= place ? place - back : place - back + chains.length;
      const distance = phase - this.#phases[at] + (back <= place ? 0 : this.#length);
      if (distance > until - latest + 2 * PHASE_ERROR) break;
      const chain = chains[at];
      if (chain.start > until || chain.last <= after) continue;
      const start = this.after(chain.start, this.startsBy(until, chain.start, chain.rounds) - 1);
      // At a tie, take a chain that need not be cut.
      if (start > latest || (start === latest && found && start === chain.start)) {
        found = chain;
        latest = start;
      }
    }
    return found;
  }

  /** How many rounds of a chain have started by a time. */
  startsBy(time: Seconds, start: Seconds, rounds: number): number {
    if (time < start) return 0;
    const nearest = Math.min(rounds - 1, Math.floor((time - start) / this.#length + 0.5));
    return this.after(start, nearest) <= time ? nearest + 1 : nearest;
  }

  /** The length added `rounds` times. A fraction is rounded whenever the time doubles, as it is job by job. */
  after(start: Seconds, rounds: number): Seconds {
    const end = start + rounds * this.#length;
    if (end <= 2 * start || rounds <= 1 || Number.isInteger(start)) return end;
    const some = start > this.#length ? Math.floor(start / this.#length) : 1;
    return some < rounds ? this.after(start + some * this.#length, rounds - some) : end;
  }

  #phaseOf(time: Seconds): Seconds {
    return time - Math.floor(time / this.#length) * this.#length;
  }

  #narrow(chain: Chain, lanes: number): void {
    chain.lanes -= lanes;
    if (chain.lanes === 0) this.#remove(chain);
  }

  #remove(chain: Chain): void {
    const last = countAtMost(this.#phases, this.#phaseOf(chain.start)) - 1;
    const place = this.#chains.lastIndexOf(chain, last);
    this.#chains.splice(place, 1);
    this.#phases.splice(place, 1);
  }

  #findEnds(): void {
    let first = Infinity;
    let last = -Infinity;
    for (const chain of this.#chains) {
      if (chain.start < first) first = chain.start;
      if (chain.last > last) last = chain.last;
    }
    this.first = first;
    this.last = last;
  }
}
