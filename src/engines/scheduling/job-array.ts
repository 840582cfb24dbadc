import { removeAt } from "../../math/order";
import type { Seconds } from "../../trace/metrics";
import type { Profile } from "./profile";

/** The log of moves is cleared once it is this much longer than the array. */
const SPARE_MOVES = 64;

export interface Reservation {
  job: number;
  time: Seconds;
  /** When the time last changed, on a counter of the policy's. */
  stamp: number;
}

/** `rounds` jobs back to back, in each of `lanes` side by side. */
interface Chain {
  start: Seconds;
  /** The start of the last round. */
  last: Seconds;
  rounds: number;
  lanes: number;
}

interface Move {
  from: Seconds;
  to: Seconds;
  rounds: number;
  lanes: number;
  stamp: number;
}

/**
 * The reservations of consecutive jobs of one width and one whole length. Such jobs keep their
 * order, so the nth job has the nth start, and only the starts need be kept. They form chains, and
 * an early end slides one chain, where job by job it would move nearly all of them.
 */
export class JobArray {
  /** The first and last reserved starts. `time` is Infinity when no job is left. */
  time: Seconds = Infinity;
  lastTime: Seconds = -Infinity;
  readonly #width: number;
  readonly #length: Seconds;
  #chains: Chain[] = [];
  /** The stamps that the jobs were added with, and the moves since. */
  #stamps: number[] = [];
  #moves: Move[] = [];
  #firstJob = 0;
  #taken = 0;

  constructor(width: number, length: Seconds) {
    this.#width = width;
    this.#length = length;
  }

  get lastJob(): number {
    return this.#firstJob + this.#stamps.length - 1;
  }

  /** Adds the next job, which is in the profile already and starts no earlier than the others. */
  push({ job, time, stamp }: Reservation): void {
    if (this.#stamps.length === 0) this.#firstJob = job;
    this.#stamps.push(stamp);
    this.#add(time, 1, 1);
    this.time = Math.min(this.time, time);
    this.lastTime = time;
  }

  /** Removes the jobs that are reserved for this time or earlier, and gives them in order. */
  take(until: Seconds): Reservation[] {
    const times: Seconds[] = [];
    for (const chain of this.#chains)
      for (; chain.rounds > 0 && chain.start <= until; chain.rounds--) {
        for (let lane = 0; lane < chain.lanes; lane++) times.push(chain.start);
        chain.start += this.#length;
      }
    this.#tidy();
    const taken = times
      .sort((a, b) => a - b)
      .map((time, i) => {
        const place = this.#taken + i;
        return { job: this.#firstJob + place, time, stamp: this.#stamps[place] };
      });
    this.#taken += taken.length;
    this.#restamp(taken);
    return taken;
  }

  /**
   * Has the effect of moving each job in turn to its earliest gap, and returns whether any moved.
   * Whatever moves are made, there is only one plan in which no job can start earlier.
   */
  moveUp(profile: Profile, now: Seconds, stamp: number): boolean {
    const moves = this.#moves.length;
    let from = profile.earliest(this.#width, this.#length, now, this.time);
    while (from < this.lastTime) {
      const gap = profile.nextGap(this.#width, this.#length, from, this.lastTime);
      // A gap that holds a whole job takes the last one. Into a shorter gap a chain can slide.
      const reach = gap.to === gap.from + this.#length ? Infinity : gap.to;
      const hasMoved = gap.from < this.lastTime && this.#pull(profile, gap.from, reach, stamp);
      from = hasMoved ? gap.from : gap.to;
    }
    if (this.#moves.length === moves) return false;
    if (this.#moves.length > this.#stamps.length - this.#taken + SPARE_MOVES) this.#clearMoves();
    return true;
  }

  /** Moves the latest start after `to` and within reach, if there is one, with the rest of its chain. */
  #pull(profile: Profile, to: Seconds, reach: Seconds, stamp: number): boolean {
    let chain: Chain | undefined;
    let from = to;
    let staying = 0;
    for (const each of this.#chains) {
      if (each.last <= from || each.start > reach) continue;
      const before = this.#startsBy(reach, each.start, each.rounds) - 1;
      const start = this.#after(each.start, before);
      if (start > from) [chain, from, staying] = [each, start, before];
    }
    if (!chain) return false;
    const rounds = chain.rounds - staying;
    const room = profile.leastFree(to, Math.min(from, to + this.#length));
    const lanes = Math.min(chain.lanes, Math.floor(room / this.#width));
    profile.take(-lanes * this.#width, from, chain.last + this.#length);
    profile.take(lanes * this.#width, to, this.#after(to, rounds));
    this.#split(chain, lanes);
    if (staying > 0) this.#add(chain.start, staying, lanes);
    this.#add(to, rounds, lanes);
    this.#tidy();
    this.#moves.push({ from, to, rounds, lanes, stamp });
    return true;
  }

  /** Adds jobs, joined to any chain that they follow on from or run beside. */
  #add(start: Seconds, rounds: number, lanes: number): void {
    const chain = this.#chains.find((each) =>
      each.start === start ? each.rounds === rounds : each.last + this.#length === start,
    );
    if (!chain) this.#chains.push({ start, last: this.#after(start, rounds - 1), rounds, lanes });
    else if (chain.start === start) chain.lanes += lanes;
    else {
      const joined = Math.min(lanes, chain.lanes);
      this.#split(chain, joined);
      this.#add(chain.start, chain.rounds + rounds, joined);
      if (joined < lanes) this.#add(start, rounds, lanes - joined);
    }
  }

  #split(chain: Chain, lanes: number): void {
    chain.lanes -= lanes;
    if (chain.lanes === 0) removeAt(this.#chains, this.#chains.indexOf(chain));
  }

  #tidy(): void {
    let [first, last, kept] = [Infinity, -Infinity, 0];
    for (const chain of this.#chains) {
      if (chain.rounds === 0) continue;
      this.#chains[kept++] = chain;
      if (chain.start < first) first = chain.start;
      if (chain.last > last) last = chain.last;
    }
    this.#chains.length = kept;
    [this.time, this.lastTime] = [first, last];
  }

  /**
   * Gives the jobs the stamps of the moves that brought them to their times. A move that puts more
   * starts at or before a time brings that many jobs to it, behind those that are there already.
   */
  #restamp(reservations: Reservation[]): void {
    for (let place = reservations.length - 1; place >= 0; ) {
      const { time } = reservations[place];
      const isAtTime = () => place >= 0 && reservations[place].time === time;
      for (let move = this.#moves.length - 1; move >= 0 && isAtTime(); move--) {
        const { from, to, rounds, lanes, stamp } = this.#moves[move];
        const gained = this.#startsBy(time, to, rounds) - this.#startsBy(time, from, rounds);
        // Those that were added after the move owe it nothing.
        while (isAtTime() && reservations[place].stamp >= stamp) place--;
        for (let jobs = gained * lanes; jobs > 0 && isAtTime(); jobs--)
          reservations[place--].stamp = stamp;
      }
      while (isAtTime()) place--;
    }
  }

  #clearMoves(): void {
    const all = this.take(Infinity);
    [this.#stamps, this.#moves, this.#taken] = [[], [], 0];
    for (const reservation of all) this.push(reservation);
  }

  /** How many rounds of a chain have started by a time. */
  #startsBy(time: Seconds, start: Seconds, rounds: number): number {
    if (time < start) return 0;
    const nearest = Math.min(rounds - 1, Math.floor((time - start) / this.#length + 0.5));
    return this.#after(start, nearest) <= time ? nearest + 1 : nearest;
  }

  /** The length added `rounds` times. A fraction is rounded whenever the time doubles, as it is job by job. */
  #after(start: Seconds, rounds: number): Seconds {
    const end = start + rounds * this.#length;
    if (end <= 2 * start || rounds <= 1 || Number.isInteger(start)) return end;
    const some = start > this.#length ? Math.floor(start / this.#length) : 1;
    return some < rounds ? this.#after(start + some * this.#length, rounds - some) : end;
  }
}
