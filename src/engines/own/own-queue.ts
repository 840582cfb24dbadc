import { bisectLeft, bisectRight } from "d3-array";
import type { Clock } from "../../math/calendar";
import { counted, formatTime, shortened } from "../../trace/format";
import type { Seconds } from "../../trace/metrics";
import { KNOWN_AT_SUBMISSION, type PolicyContext } from "../scheduling/policies/policy";
import { type Decider, idIn, moduleDecider, type Setup, type State } from "./decider";
import { type JobObject, jobObjects } from "./job-objects";
import { codeAt } from "./module";
import { ProgramDecider } from "./program";

interface Entry {
  job: number;
  /** The policy may have changed the object's own. */
  id: string;
  object: JobObject;
  start?: Seconds;
  plannedEnd: Seconds;
}

/** A job that the policy has chosen, with the nodes that it named, if any. */
export interface Choice {
  job: number;
  on?: unknown;
}

const noChanges = (): Pick<State, "submitted" | "ended" | "extended" | "withdrawn"> => ({
  submitted: [],
  ended: [],
  extended: [],
  withdrawn: [],
});

function remove<T>(list: T[], item: T): void {
  list.splice(list.indexOf(item), 1);
}

/** The jobs as a user's policy sees them, on a pool or on nodes. It checks each of its answers. */
export class OwnQueue {
  readonly #decider: Decider;
  readonly #clock: Clock;
  readonly #objectOf: (job: number) => JobObject;
  /** The jobs that are waiting or running. */
  readonly #byJob = new Map<number, Entry>();
  readonly #byId = new Map<string, Entry>();
  readonly #waiting: JobObject[] = [];
  /** In order of their planned ends, with each one's number and that end. */
  readonly #running: JobObject[] = [];
  readonly #runningJobs: number[] = [];
  readonly #ends: Seconds[] = [];
  #changes = noChanges();
  #now: Seconds = 0;
  /** The latest event, for messages. */
  #subject?: string;
  #event = "";

  constructor(path: string, { jobs, rows, options }: PolicyContext, machine: Setup) {
    const objectOf = jobObjects(
      jobs,
      [...KNOWN_AT_SUBMISSION, ...jobs.names()],
      ["processors", "estimate", "start"],
    );
    const code = codeAt(path, options);
    const setup = { ...machine, amount: options.amount };
    this.#clock = jobs.clock;
    this.#objectOf = (job) => objectOf(rows[job]);
    this.#decider =
      typeof code === "string"
        ? moduleDecider(path, setup, options)
        : new ProgramDecider(code, setup, options);
  }

  get isEmpty(): boolean {
    return this.#waiting.length === 0;
  }

  get hasChanges(): boolean {
    return Object.values(this.#changes).some(({ length }) => length > 0);
  }

  /** Whether any waiting job is no wider than this. */
  anyFits(free: number): boolean {
    return free > 0 && this.#waiting.some(({ processors }) => Number(processors) <= free);
  }

  add(job: number, processors: number, estimate: Seconds, gpus?: number): void {
    const object = this.#objectOf(job);
    object.processors = processors;
    object.estimate = estimate;
    if (gpus !== undefined) object.gpus = gpus;
    // A log may have several attempts of a job under one id.
    for (let n = 2, { id } = object; this.#byId.has(object.id); n++) object.id = `${id}#${n}`;
    const entry = { job, id: object.id, object, start: undefined, plannedEnd: 0 };
    this.#byJob.set(job, entry);
    this.#byId.set(entry.id, entry);
    this.#waiting.push(object);
    this.#changes.submitted.push(object);
    this.#note(entry, "was submitted");
  }

  started(job: number, plannedEnd: Seconds): void {
    const entry = this.#byJob.get(job) as Entry;
    entry.object.start = entry.start = this.#now;
    remove(this.#waiting, entry.object);
    this.#list(entry, plannedEnd);
  }

  extended(job: number, plannedEnd: Seconds): void {
    const entry = this.#byJob.get(job) as Entry;
    const { object, start = 0 } = entry;
    this.#unlist(entry);
    this.#list(entry, plannedEnd);
    object.estimate = plannedEnd - start;
    this.#changes.extended.push(object);
  }

  /** The job has ended, or was cancelled while it waited. It may have been removed already. */
  remove(job: number): void {
    const entry = this.#byJob.get(job);
    if (!entry) return;
    const ran = entry.start !== undefined;
    this.#byJob.delete(job);
    this.#byId.delete(entry.id);
    if (ran) this.#unlist(entry);
    else remove(this.#waiting, entry.object);
    this.#changes[ran ? "ended" : "withdrawn"].push(entry.object);
    this.#note(entry, ran ? "ended" : "was cancelled");
  }

  /** Removes the running jobs that are planned to have ended by now. */
  removeDue(now: Seconds): void {
    while (this.#ends[0] <= now) this.remove(this.#runningJobs[0]);
  }

  /** The number of a job that is waiting or running. */
  jobOf(choice: unknown): number | undefined {
    return this.#byId.get(idIn(choice))?.job;
  }

  /** `onNodes` adds what only a cluster has. */
  ask(now: Seconds, free: number, onNodes?: object): Choice[] {
    const { submitted, ended, extended, withdrawn } = this.#changes;
    const [waiting, running] = [this.#waiting.slice(), this.#running.slice()];
    const state = { now, free, waiting, running, submitted, ended, extended, withdrawn };
    this.#now = now;
    this.#changes = noChanges();
    if (onNodes) Object.defineProperties(state, Object.getOwnPropertyDescriptors(onNodes));
    const answer = this.#decider.decide(state, this.#when);
    if (!Array.isArray(answer))
      throw this.#fault(`it must answer with a list of jobs, and gave ${described(answer)}.`);
    const choices: Choice[] = [];
    const seen = answer.length > 1 ? new Set<Entry>() : undefined;
    for (const choice of answer) {
      const entry = this.#byId.get(idIn(choice));
      if (!entry)
        throw this.#fault(
          idIn(choice) === "undefined"
            ? `its answer holds ${described(choice)}, which is no job.`
            : `it starts job ${shortened(idIn(choice))}, which is not waiting.`,
        );
      if (entry.start !== undefined || seen?.has(entry)) throw this.fault(entry.job, "twice.");
      seen?.add(entry);
      choices.push({ job: entry.job, on: choice.on });
    }
    return choices;
  }

  /** `what` follows "it starts job 7". */
  fault(job: number, what: string): Error {
    return this.#fault(`it starts job ${this.#byJob.get(job)?.id} ${what}`);
  }

  overCommitted(job: number, width: number, free: number): Error {
    return this.fault(job, `on ${counted(width, "processor")}, with only ${free} free.`);
  }

  stalled(): Error {
    const [first] = this.#byJob.values();
    const others = this.#waiting.length - 1;
    const who = `job ${first.id}${others > 0 ? ` and ${counted(others, "other job")}` : ""}`;
    return this.#fault(
      `it has stalled. Nothing is running and no job is still to come, but it never starts ${who}.`,
    );
  }

  close(): void {
    this.#decider.close?.();
  }

  #list(entry: Entry, plannedEnd: Seconds): void {
    const place = bisectRight(this.#ends, plannedEnd);
    entry.plannedEnd = plannedEnd;
    this.#ends.splice(place, 0, plannedEnd);
    this.#running.splice(place, 0, entry.object);
    this.#runningJobs.splice(place, 0, entry.job);
  }

  #unlist({ job, plannedEnd }: Entry): void {
    const place = this.#runningJobs.indexOf(job, bisectLeft(this.#ends, plannedEnd));
    for (const list of [this.#ends, this.#running, this.#runningJobs]) list.splice(place, 1);
  }

  #note({ id }: Entry, event: string): void {
    this.#subject = id;
    this.#event = event;
  }

  readonly #when = () =>
    `at ${formatTime(this.#now, this.#clock, true)} (now = ${this.#now}), after job ${this.#subject} ${this.#event}`;

  #fault(what: string): Error {
    return this.#decider.fault(this.#when(), what);
  }
}

function described(value: unknown): string {
  if (value instanceof Promise) return "a promise";
  if (typeof value === "function") return "a function";
  return value && typeof value === "object" ? "an object" : shortened(String(value));
}
