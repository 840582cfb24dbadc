import { MINUTE } from "../../../math/calendar";
import type { Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";
import { logOf } from "../predictor";
import { FinishedJobs, type Submission } from "./finished-jobs";

const MOST_KINDS = 256;
const MOST_RUNNING = 8;
/** Submissions less than this apart are one batch. */
const BATCH_GAP = 2 * MINUTE;

/** The field that best stands for the user. */
export const ownerField = (jobs: Jobs) =>
  (["user", "account", "project", "group"] as const).find((field) => jobs.has(field)) ?? "user";

/** A submitted job. `started` and `ended` are NaN until then. */
export interface JobRecord extends Submission {
  history: History;
  /** Counts from 0, which is for jobs with no user. */
  user: number;
  submitted: Seconds;
  started: Seconds;
  ended: Seconds;
}

export interface HistoryLengths {
  latest: number;
  /** How many jobs of each kind are remembered, however old. */
  perKind: number;
}

/**
 * Jobs of one kind have the same executable and request, or with no request, the same resources.
 * Requests are under 2²⁶ seconds, or two years, in all but broken logs, and the rest is a hash.
 */
const kindOf = ({ executable, request, logSize, logGpus, memory }: Submission) =>
  executable * 2 ** 26 + (request || -(logSize + Math.PI * logGpus + Math.E * Math.log1p(memory)));

/** One user's jobs. */
class History {
  submitted = -Infinity;
  placeInBatch = 0;
  previous = 0;
  unfinished = 0;
  readonly latest: FinishedJobs;
  readonly #lengths: HistoryLengths;
  readonly #byKind = new Map<number, FinishedJobs>();
  #lastKind = NaN;
  readonly #running: JobRecord[] = [];

  constructor(lengths: HistoryLengths) {
    this.#lengths = lengths;
    this.latest = new FinishedJobs(lengths.latest);
  }

  /** Counts no more than the last few to start. */
  get running(): number {
    return this.#running.length;
  }

  start(record: JobRecord, now: Seconds): void {
    record.started = now;
    if (this.#running.push(record) > MOST_RUNNING) this.#running.shift();
  }

  leave(record: JobRecord): void {
    this.unfinished--;
    const place = this.#running.indexOf(record);
    if (place >= 0) this.#running.splice(place, 1);
  }

  add(record: JobRecord, runtime: Seconds, now: Seconds): void {
    record.ended = now;
    this.previous = logOf(runtime);
    this.latest.add(record, runtime, this.previous, now);
    const kind = kindOf(record);
    const alike = this.#byKind.get(kind) ?? new FinishedJobs(this.#lengths.perKind);
    alike.add(record, runtime, this.previous, now);
    if (kind === this.#lastKind) return;
    this.#lastKind = kind;
    // A map keeps its order, so the first kind is the one longest unused.
    this.#byKind.delete(kind);
    this.#byKind.set(kind, alike);
    if (this.#byKind.size > MOST_KINDS) this.#byKind.delete(this.#byKind.keys().next().value ?? 0);
  }

  /** The finished jobs of its kind. */
  alike(record: JobRecord): FinishedJobs | undefined {
    return this.#byKind.get(kindOf(record));
  }

  /** How long the running jobs of its kind have run so far, the longest first. */
  elapsed(record: JobRecord, now: Seconds): Seconds[] {
    const kind = kindOf(record);
    return this.#running
      .filter((each) => kindOf(each) === kind)
      .map(({ started }) => now - started);
  }
}

/** Returns a function that records a submission. Jobs with no user share one history. */
export function observer(jobs: Jobs, lengths: HistoryLengths, by: ReturnType<typeof ownerField>) {
  const owner = jobs.texts(by);
  const [executable, name, queue, partition, qos] = (
    ["executable", "name", "queue", "partition", "qos"] as const
  ).map((field) => jobs.texts(field));
  const [request, asked, given, nodes, gpus, memory] = jobs.numbersOf(
    "requestedTime",
    "requestedProcessors",
    "processors",
    "nodes",
    "gpus",
    "requestedMemory",
  );
  const codeOfStem = new Map<string, number>();
  const stems = name.texts.map((text, code) => {
    const stem = text.replace(/\d+/g, "");
    return codeOfStem.get(stem) ?? (codeOfStem.set(stem, code) && code);
  });
  const histories = new Array<History>(owner.texts.length + 1);
  return (job: number, now: Seconds): JobRecord => {
    const user = owner.codes[job] + 1;
    histories[user] ??= new History(lengths);
    const history = histories[user];
    history.placeInBatch = now - history.submitted < BATCH_GAP ? history.placeInBatch + 1 : 0;
    history.submitted = now;
    return {
      job,
      history,
      user,
      request: request[job] || NaN,
      logRequest: Math.log(request[job] || NaN),
      logSize: Math.log(asked[job] || given[job] || nodes[job] || 1),
      logGpus: Math.log1p(gpus[job] || 0),
      executable: executable.codes[job],
      stem: name.codes[job] < 0 ? -1 : stems[name.codes[job]],
      queue: (queue.codes[job] * 2 ** 16 + partition.codes[job]) * 2 ** 16 + qos.codes[job],
      memory: memory[job] || 0,
      placeInBatch: history.placeInBatch,
      previous: history.previous,
      backlog: Math.log1p(history.unfinished++),
      submitted: now,
      started: NaN,
      ended: NaN,
    };
  };
}
