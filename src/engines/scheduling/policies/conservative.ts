import type { Seconds } from "../../../trace/metrics";
import { JobArray, type Reservation } from "../job-array";
import { Profile } from "../profile";
import type { Policy } from "./policy";

/** Fewer identical jobs than this are quicker to move one by one. */
const LEAST_IN_AN_ARRAY = 16;

/** Jobs that start together go in the order in which their reservations last changed. */
const inTurn = (a: Reservation, b: Reservation) =>
  a.time - b.time || a.stamp - b.stamp || a.job - b.job;

/** Every job has a reservation from its submission on, which moves forward as jobs end early. */
export const conservative: Policy = (machine, { planner }) => {
  const { width, length } = machine;
  let profile = new Profile([-Infinity], [machine.processors]);
  /** In submission order. */
  const waiting: (Reservation | JobArray)[] = [];
  let [stamp, nextStart, isCompact] = [0, Infinity, true];

  function reserve(reservation: Reservation, time: Seconds): void {
    const { job } = reservation;
    profile.take(width[job], time, time + length[job]);
    reservation.time = time;
    reservation.stamp = stamp;
    nextStart = Math.min(nextStart, time);
  }

  /** Whether a job may go in one array with the entry before it. */
  function follows({ job, time }: Reservation, entry: Reservation | JobArray): boolean {
    const isArray = entry instanceof JobArray;
    if ((isArray ? entry.lastJob : entry.job) !== job - 1) return false;
    const isAlike = width[job - 1] === width[job] && length[job - 1] === length[job];
    const isWhole = length[job] > 0 && Number.isInteger(length[job]);
    return isAlike && isWhole && (isArray ? entry.lastTime : entry.time) <= time;
  }

  function enqueue(reservation: Reservation): void {
    const alike = [reservation];
    for (let at = waiting.length - 1; at >= 0 && follows(alike[0], waiting[at]); at--) {
      const entry = waiting[at];
      if (entry instanceof JobArray) {
        waiting.length = at + 1;
        for (const each of alike) entry.push(each);
        return;
      }
      alike.unshift(entry);
    }
    waiting.push(reservation);
    if (alike.length < LEAST_IN_AN_ARRAY) return;
    const { job } = alike[0];
    const array = new JobArray(width[job], length[job]);
    for (const each of alike) array.push(each);
    waiting.splice(-alike.length, alike.length, array);
  }

  /** Removes the jobs that are reserved for this time or earlier, and gives them in the order of their starts. */
  function dequeue(until: Seconds): Reservation[] {
    const due: Reservation[] = [];
    let kept = 0;
    nextStart = Infinity;
    for (const entry of waiting) {
      if (entry.time <= until) {
        const isArray = entry instanceof JobArray;
        for (const each of isArray ? entry.take(until) : [entry]) due.push(each);
        if (!isArray || entry.time === Infinity) continue;
      }
      waiting[kept++] = entry;
      nextStart = Math.min(nextStart, entry.time);
    }
    waiting.length = kept;
    return due.sort(inTurn);
  }

  function moveUp(reservation: Reservation): boolean {
    const { job, time: held } = reservation;
    if (held <= machine.now) return false;
    const time = profile.earliest(width[job], length[job], machine.now, held);
    if (time === held) return false;
    profile.take(-width[job], held, held + length[job]);
    reserve(reservation, time);
    return true;
  }

  function compress(): void {
    stamp++;
    isCompact = true;
    for (const entry of waiting) {
      if (!(entry instanceof JobArray ? entry.moveUp(profile, machine.now, stamp) : moveUp(entry)))
        continue;
      isCompact = false;
      nextStart = Math.min(nextStart, entry.time);
    }
  }

  return {
    learners: [planner],
    submitted(job) {
      length[job] = planner.forecast(job, machine.now).point;
      profile.advanceTo(machine.now);
      const reservation = { job, time: NaN, stamp };
      reserve(reservation, profile.earliest(width[job], length[job]));
      machine.noteReservation(job, reservation.time);
      enqueue(reservation);
    },
    ended(job) {
      const plannedEnd = machine.plannedEnd(job);
      profile.advanceTo(machine.now);
      profile.take(-width[job], machine.now, plannedEnd);
      if (plannedEnd > machine.now || !isCompact) compress();
    },
    /**
     * A job that overruns its plan may collide with reservations, so all are remade in their
     * existing order.
     */
    extended() {
      const all = dequeue(Infinity);
      profile = machine.profile();
      isCompact = true;
      for (const each of all) {
        stamp++;
        reserve(each, profile.earliest(width[each.job], length[each.job]));
      }
      for (const each of all.sort((a, b) => a.job - b.job)) enqueue(each);
    },
    wakesAt: () => nextStart,
    wake() {
      for (const { job } of dequeue(machine.now)) machine.start(job);
    },
  };
};
