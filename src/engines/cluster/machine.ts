import { bisector } from "d3-array";
import type { Seconds } from "../../trace/metrics";
import { LimitUse } from "./limits";
import { FreeResources, type Share } from "./nodes";
import { Outages } from "./outages";
import { place, type Room } from "./placement";
import { Reasons } from "./reasons";
import type { Site } from "./site";
import type { Job, Option, Workload } from "./workload";

export interface Running {
  option: Option;
  shares: Share[];
  start: Seconds;
  plannedEnd: Seconds;
}

/** A job as a scheduler sees it. */
export type KnownJob = Omit<Job, "runtime" | "withdrawn">;

interface Listener {
  started(running: Running): void;
  preempted(running: Running, requeues: boolean): void;
}

const byEnd = bisector((each: Running) => each.plannedEnd);

/** A cluster as its scheduler sees it. */
export class ClusterMachine {
  now: Seconds = -Infinity;
  /** It grows whenever a job starts or ends, or a node's service does. */
  version = 0;
  readonly site: Site;
  readonly jobs: KnownJob[];
  readonly free: FreeResources;
  readonly outages: Outages;
  readonly limits = new LimitUse();
  readonly reasons: Reasons;
  /** By their planned ends. */
  readonly running: Running[] = [];
  /** 1 on a job that is eligible and has not started. */
  readonly isWaiting: Uint8Array;
  /** How long the scheduler first plans each job to run, if not for its limit. */
  readonly length: Float64Array;
  /** The first start that was reserved for each job, and when. */
  readonly reservation: Float64Array;
  readonly reservedAt: Float64Array;
  readonly #listener: Listener;

  constructor(site: Site, { jobs, outages }: Workload, listener: Listener) {
    const unknown = () => new Float64Array(jobs.length).fill(NaN);
    this.site = site;
    this.jobs = jobs;
    this.free = new FreeResources(site.nodes);
    this.outages = new Outages(outages, site.nodes.names.length);
    this.reasons = new Reasons(jobs.length);
    this.isWaiting = new Uint8Array(jobs.length);
    [this.length, this.reservation, this.reservedAt] = [unknown(), unknown(), unknown()];
    this.#listener = listener;
  }

  lengthOf({ job, limit }: Option): Seconds {
    return this.length[job] < limit ? this.length[job] : limit;
  }

  /** Whether a limit keeps a job back now. If so, that becomes its reason. */
  isLimited(option: Option): boolean {
    const limit = option.limits.length > 0 && this.limits.passedBy(option, this.now);
    if (limit) this.note(option.job, limit.name);
    return Boolean(limit);
  }

  /** The nodes that a job would get now, within the room that a plan leaves. */
  place(option: Option, room?: Room): Share[] | undefined {
    const { demand, limit, job } = option;
    const mindsOutages = !demand.reservation && !this.jobs[job].isUnderWay;
    return place(this.free, demand, {
      limitEnd: this.now + limit,
      openUntil: mindsOutages ? this.outages.openUntil : undefined,
      plannedEnd: this.now + this.lengthOf(option),
      room,
    });
  }

  /** Throws on a policy's fault, which would else give waits that look good. */
  start(option: Option, shares: Share[]): void {
    if (!this.isWaiting[option.job] || !shares.every((share) => this.free.hasRoomFor(share)))
      throw new Error(`The policy started job ${option.job}, which is not waiting or has no room.`);
    const running = {
      option,
      shares,
      start: this.now,
      plannedEnd: this.now + this.lengthOf(option),
    };
    this.isWaiting[option.job] = 0;
    this.free.take(shares);
    this.limits.add(option, this.now, 1);
    this.#list(running);
    this.#listener.started(running);
  }

  preempt(running: Running, requeues: boolean): void {
    this.#listener.preempted(running, requeues);
  }

  release(running: Running): void {
    this.#unlist(running);
    this.free.release(running.shares);
    this.limits.add(running.option, running.start, -1);
  }

  postpone(running: Running, plannedEnd: Seconds): void {
    this.#unlist(running);
    running.plannedEnd = plannedEnd;
    this.#list(running);
  }

  note(job: number, reason: string): void {
    this.reasons.note(job, reason, this.now);
  }

  noteReservation(job: number, time: Seconds): void {
    if (!Number.isNaN(this.reservation[job]) || time <= this.now) return;
    this.reservation[job] = time;
    this.reservedAt[job] = this.now;
  }

  #list(running: Running): void {
    this.running.splice(byEnd.right(this.running, running.plannedEnd), 0, running);
    this.version++;
  }

  #unlist(running: Running): void {
    this.running.splice(
      this.running.indexOf(running, byEnd.left(this.running, running.plannedEnd)),
      1,
    );
    this.version++;
  }
}
