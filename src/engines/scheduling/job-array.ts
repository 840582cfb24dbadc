import type { Seconds } from "../../trace/metrics";
import { Chains } from "./chains";
import type { Profile } from "./profile";

/** The log of moves is cleared when it has this many for each job, and for a few more. */
const [MOVES_A_JOB, SPARE_JOBS] = [4, 16];

export interface Reservation {
  job: number;
  time: Seconds;
  /** When the time last changed, on a counter of the policy's. */
  stamp: number;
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
  readonly #width: number;
  readonly #length: Seconds;
  readonly #chains: Chains;
  /** The stamps that the jobs were added with, and the moves since. */
  #stamps: number[] = [];
  #moves: Move[] = [];
  #firstJob = 0;
  #taken = 0;

  constructor(width: number, length: Seconds) {
    this.#width = width;
    this.#length = length;
    this.#chains = new Chains(length);
  }

  /** The first reserved start, or Infinity once no job is left. */
  get time(): Seconds {
    return this.#chains.first;
  }

  get lastTime(): Seconds {
    return this.#chains.last;
  }

  get lastJob(): number {
    return this.#firstJob + this.#stamps.length - 1;
  }

  /** Adds the next job, which is in the profile already and starts no earlier than the others. */
  push({ job, time, stamp }: Reservation): void {
    if (this.#stamps.length === 0) this.#firstJob = job;
    this.#stamps.push(stamp);
    this.#chains.add(time, 1, 1);
  }

  /** Removes the jobs that are reserved for this time or earlier, and gives them in order. */
  take(until: Seconds): Reservation[] {
    const taken = this.#chains.take(until).map((time, i) => {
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
      const hasMoved = this.#pull(profile, gap.from, reach, stamp);
      from = hasMoved ? gap.from : gap.to;
    }
    if (this.#moves.length === moves) return false;
    const jobs = this.#stamps.length - this.#taken;
    if (this.#moves.length > MOVES_A_JOB * (jobs + SPARE_JOBS)) this.#clearMoves();
    return true;
  }

  /** Moves the latest start after `to` and within reach, if there is one, with the rest of its chain. */
  #pull(profile: Profile, to: Seconds, reach: Seconds, stamp: number): boolean {
    const chains = this.#chains;
    const chain = chains.latest(to, reach);
    if (!chain) return false;
    const staying = chains.startsBy(reach, chain.start, chain.rounds) - 1;
    const from = chains.after(chain.start, staying);
    const rounds = chain.rounds - staying;
    const room = profile.leastFree(to, Math.min(from, to + this.#length));
    const lanes = Math.min(chain.lanes, Math.floor(room / this.#width));
    profile.take(-lanes * this.#width, from, chain.last + this.#length);
    profile.take(lanes * this.#width, to, chains.after(to, rounds));
    chains.move(chain, staying, lanes, to);
    this.#moves.push({ from, to, rounds, lanes, stamp });
    return true;
  }

  /**
   * Gives the jobs the stamps of the moves that brought them to their times. A move that puts more
   * starts at or before a time brings that many jobs to it, behind those that are there already.
   */
  #restamp(reservations: Reservation[]): void {
    const chains = this.#chains;
    for (let place = reservations.length - 1; place >= 0; ) {
      const { time } = reservations[place];
      const isAtTime = () => place >= 0 && reservations[place].time === time;
      for (let move = this.#moves.length - 1; move >= 0 && isAtTime(); move--) {
        const { from, to, rounds, lanes, stamp } = this.#moves[move];
        const gained = chains.startsBy(time, to, rounds) - chains.startsBy(time, from, rounds);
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
}
