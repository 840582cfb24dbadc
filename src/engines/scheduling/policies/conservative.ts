import type { Seconds } from "../../../trace/metrics";
import { Profile } from "../profile";
import type { Policy } from "./policy";

/** Every job has a reservation from its submission on, which moves forward as jobs end early. */
export const conservative: Policy = (machine, { planner }) => {
  const { width, length } = machine;
  const [reserved, changed] = [0, 1].map(() => new Float64Array(width.length));
  let profile = new Profile([-Infinity], [machine.processors]);
  /** In submission order. */
  let waiting: number[] = [];
  let [changes, nextStart, isCompact] = [0, Infinity, true];

  function reserve(job: number, time: Seconds): void {
    profile.take(width[job], time, time + length[job]);
    reserved[job] = time;
    changed[job] = changes++;
    nextStart = Math.min(nextStart, time);
  }

  function compress(): void {
    const { now } = machine;
    isCompact = true;
    for (const job of waiting) {
      const held = reserved[job];
      const time = held > now ? profile.earliest(width[job], length[job], now, held) : held;
      if (time === held) continue;
      profile.take(-width[job], held, held + length[job]);
      reserve(job, time);
      isCompact = false;
    }
  }

  const inTurn = (a: number, b: number) => reserved[a] - reserved[b] || changed[a] - changed[b];

  return {
    learners: [planner],
    submitted(job) {
      length[job] = planner.forecast(job, machine.now).point;
      profile.advanceTo(machine.now);
      reserve(job, profile.earliest(width[job], length[job]));
      machine.noteReservation(job, reserved[job]);
      waiting.push(job);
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
      profile = machine.profile();
      [nextStart, isCompact] = [Infinity, true];
      for (const job of waiting.toSorted(inTurn))
        reserve(job, profile.earliest(width[job], length[job]));
    },
    wakesAt: () => nextStart,
    wake() {
      const due = waiting.filter((job) => reserved[job] <= machine.now);
      waiting = waiting.filter((job) => reserved[job] > machine.now);
      nextStart = waiting.reduce((first, job) => Math.min(first, reserved[job]), Infinity);
      for (const job of due.sort(inTurn)) machine.start(job);
    },
  };
};
