import { shuffler, sum } from "d3-array";
import { HOUR, MINUTE } from "../../math/calendar";
import { type Event, EventQueue } from "../../math/events";
import { exponentialDraws, type Random } from "../../math/random";
import { InputError } from "../../trace/errors";
import type { Assumptions } from "./declaration";
import { Fleet, type Instance, type OnInterval, SLACK } from "./fleet";

/** One try at a job's remaining work, with a checkpoint after every `interval` of it. */
export interface Attempt {
  work: number;
  interval: number;
  checkpoint: number;
}

/** Young's checkpoint interval. `rate` is the interruptions per second over all of a job's instances. */
export const youngInterval = (checkpoint: number, rate: number) =>
  rate > 0 ? Math.sqrt((2 * checkpoint) / rate) : Infinity;

/** There is no checkpoint at the very end. */
export const lengthOf = ({ work, interval, checkpoint }: Attempt) =>
  interval > 0 ? work + checkpoint * Math.max(0, Math.ceil(work / interval) - 1) : work;

/** How the time until an interruption was spent. Checkpoints that cost nothing save everything. */
export function interruptedAfter({ interval, checkpoint }: Attempt, elapsed: number) {
  if (interval === 0) return { saved: elapsed, saving: 0, lost: 0 };
  const taken = Math.floor(elapsed / (interval + checkpoint));
  const [saved, saving] = [taken > 0 ? taken * interval : 0, taken * checkpoint];
  return { saved, saving, lost: elapsed - saved - saving };
}

const [END, INTERRUPTION, STORM, READY, ARRIVAL, WAKE] = [0, 1, 2, 3, 4, 5];
const MOST_RESTARTS = 2000;
const MOST_LAUNCHES = 1_000_000;

export interface Job {
  name: string;
  submit: number;
  /** The uninterrupted run time in the cloud, and the share of it that is not network penalty. */
  runtime: number;
  usefulShare: number;
  width: number;
  instances: number;
}

export interface Cloud extends Omit<Assumptions, "fleet"> {
  fleet: number;
  cores: number;
  /** Per hour, on demand. */
  price: number;
  /** If set, the whole fleet runs from the start until at least this time. */
  alwaysOnUntil?: number;
  /** Off only to check the simulation against the formula for restarts. */
  checkpoints?: false;
}

interface Running extends Attempt {
  job: number;
  started: number;
  instances: Instance[];
  end: Event;
}

export interface Observer {
  onInterval: OnInterval;
  onAttempt(job: Job, lanes: number[], from: number, to: number, isInterrupted: boolean): void;
}

export function simulate(jobs: Job[], cloud: Cloud, random: Random, observer?: Observer) {
  const { cores, idleTimeout, alwaysOnUntil } = cloud;
  const events = new EventQueue();
  const fleet = new Fleet(cores, observer?.onInterval);
  const lifetime = exponentialDraws(random, cloud.interruptions / HOUR);
  const left = jobs.map(({ runtime }) => runtime);
  const restarts = jobs.map(() => 0);
  const ends = jobs.map(() => NaN);
  const running = new Map<number, Running>();
  const costs = { useful: 0, lost: 0, overhead: 0 };
  const claimOf = ({ width, instances }: Job) => (instances > 1 ? instances * cores : width);
  let queue: number[] = [];
  let [done, lastEnd, nextLaunch, wakesAt, hasRoom] = [0, 0, cloud.setUp, NaN, false];

  function occupy({ job, instances }: Running, now: number, sign: number): void {
    for (const instance of instances) {
      fleet.meter(instance, now);
      instance.held += (sign * claimOf(jobs[job])) / instances.length;
      instance.used += (sign * jobs[job].width) / instances.length;
    }
  }

  function start(job: number, instances: Instance[], now: number): void {
    const rate = (instances.filter(({ isSpot }) => isSpot).length * cloud.interruptions) / HOUR;
    const interval = cloud.checkpoints === false ? Infinity : youngInterval(cloud.checkpoint, rate);
    const attempt = { work: left[job], interval, checkpoint: cloud.checkpoint };
    const run = {
      ...attempt,
      job,
      instances,
      started: now,
      end: events.schedule(END, job, now + lengthOf(attempt)),
    };
    running.set(job, run);
    occupy(run, now, 1);
  }

  function stop(run: Running, now: number, isInterrupted: boolean): void {
    const { job, instances, started, work } = run;
    const { width, usefulShare, name } = jobs[job];
    const { saved, saving, lost } = isInterrupted
      ? interruptedAfter(run, now - started)
      : { saved: work, saving: now - started - work, lost: 0 };
    const price = (sum(instances, (instance) => instance.price) * width) / instances.length / cores;
    costs.useful += price * saved * usefulShare;
    costs.overhead += price * (saving + saved * (1 - usefulShare));
    costs.lost += price * lost;
    left[job] -= saved;
    occupy(run, now, -1);
    running.delete(job);
    hasRoom = true;
    observer?.onAttempt(
      jobs[job],
      instances.map(({ lane }) => lane),
      started,
      now,
      isInterrupted,
    );
    if (!isInterrupted) [ends[job], lastEnd, done] = [now, now, done + 1];
    else if (++restarts[job] <= MOST_RESTARTS) queue = [...queue, job].sort((a, b) => a - b);
    else
      throw new InputError(
        `${name} is interrupted over ${MOST_RESTARTS} times, and may never end. Lower \`interruptions\` or \`spotShare\`, or shorten \`checkpoint\` or \`boot\`.`,
      );
  }

  function lose(instance: Instance, now: number): void {
    if (!fleet.alive.includes(instance)) return;
    for (const run of running.values()) if (run.instances.includes(instance)) stop(run, now, true);
    fleet.release(instance, now);
  }

  function launch(now: number): void {
    if (fleet.all.length >= MOST_LAUNCHES)
      throw new InputError(
        "Instances are lost faster than the widest jobs can gather them. Lower `interruptions` or `spotShare`, or shorten `boot`.",
      );
    const spot = fleet.alive.filter(({ isSpot }) => isSpot).length;
    const isSpot = cloud.spotShare > 0 && spot + 0.5 <= cloud.spotShare * (fleet.alive.length + 1);
    const { id } = fleet.launch(now, isSpot, cloud.price * (isSpot ? cloud.spotPrice : 1));
    events.schedule(READY, id, now + cloud.boot);
    if (isSpot && cloud.interruptions > 0) events.schedule(INTERRUPTION, id, now + lifetime());
  }

  function handle(event: Event): void {
    const { kind, subject, time } = event;
    const run = kind === END ? running.get(subject) : undefined;
    if (run?.end === event) stop(run, time, false);
    else if (kind === INTERRUPTION) lose(fleet.all[subject], time);
    else if (kind === ARRIVAL) queue.push(subject);
    else if (kind === READY && fleet.alive.includes(fleet.all[subject])) {
      fleet.meter(fleet.all[subject], time);
      fleet.all[subject].isReady = true;
    } else if (kind === STORM) {
      const spot = shuffler(random)(fleet.alive.filter(({ isSpot }) => isSpot));
      for (const instance of spot.slice(0, Math.round(cloud.storm * spot.length)))
        lose(instance, time);
    }
    hasRoom ||= kind === ARRIVAL || kind === READY;
  }

  /** In order of arrival, skipping those that do not fit. */
  function dispatch(now: number): void {
    let refused = Infinity;
    queue = queue.filter((job) => {
      const claim = claimOf(jobs[job]);
      const instances =
        claim < refused ? fleet.roomFor(jobs[job].width, jobs[job].instances) : undefined;
      if (instances) start(job, instances, now);
      else refused = Math.min(refused, claim);
      return !instances;
    });
    hasRoom = false;
  }

  /**
   * Launches instances while the queue needs more, and releases those that have idled past the
   * timeout.
   */
  function resize(now: number): void {
    let [claimed, busy] = [0, 0];
    for (const job of queue) claimed += claimOf(jobs[job]);
    for (const { held } of fleet.alive) if (held > SLACK) busy++;
    const wanted =
      alwaysOnUntil === undefined
        ? Math.min(cloud.fleet, busy + Math.ceil(claimed / cores - SLACK))
        : cloud.fleet;
    while (fleet.alive.length < wanted && nextLaunch <= now) {
      launch(now);
      nextLaunch = now + MINUTE / cloud.launches;
    }
    let wake = fleet.alive.length < wanted ? nextLaunch : Infinity;
    const spare =
      fleet.alive.length > wanted
        ? fleet.alive.filter(({ isReady, held }) => isReady && held < SLACK)
        : [];
    for (const instance of spare) {
      if (instance.since + idleTimeout > now) wake = Math.min(wake, instance.since + idleTimeout);
      else if (fleet.alive.length > wanted) fleet.release(instance, now);
    }
    if (wake < Infinity && wake !== wakesAt) events.schedule(WAKE, 0, wake);
    wakesAt = wake;
  }

  for (const [job, { submit }] of jobs.entries()) events.schedule(ARRIVAL, job, submit);
  if (cloud.storm > 0) events.schedule(STORM, 0, cloud.stormAt);
  while (done < jobs.length) {
    const now = events.nextTime;
    while (events.nextTime === now) handle(events.take());
    if (hasRoom) dispatch(now);
    resize(now);
  }

  const closed = Math.max(lastEnd, alwaysOnUntil ?? 0);
  for (const instance of [...fleet.alive]) fleet.release(instance, closed);
  const head = ((closed + cloud.tearDown) * cloud.headPrice) / HOUR;
  return {
    ...costs,
    overhead: costs.overhead + fleet.costs.overhead + head,
    idle: fleet.costs.idle,
    cost: fleet.costs.bill + head,
    makespan: lastEnd,
    meanResponse: sum(jobs, ({ submit }, job) => ends[job] - submit) / jobs.length,
    restarts: sum(restarts),
    ends,
    closed,
  };
}
