import { DAY } from "../../../math/calendar";
import type { Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";
import { logOf } from "../predictor";

const MOST_KINDS = 256;
const MOST_RUNNING = 8;

/** What is known of a job. The last five are unknown until it has started or ended. */
export interface JobRecord {
  job: number;
  history: History;
  request: Seconds;
  logRequest: number;
  logSize: number;
  executable: number;
  /** Its name with digits removed, so that the jobs of a parameter sweep match. */
  stem: number;
  queue: number;
  memory: number;
  /** The time of day, as a point on a circle. */
  dayX: number;
  dayY: number;
  /** Logarithms of the time since its user's last submission, of their last run time, and of their unfinished jobs. */
  pause: number;
  previous: number;
  backlog: number;
  started: Seconds;
  ended: Seconds;
  runtime: Seconds;
  logRuntime: number;
  logShareUsed: number;
}

export interface HistoryLengths {
  latest: number;
  /** How many jobs with the same request and executable are remembered, however old. */
  perKind: number;
}

/** Requests are under 2²⁶ seconds, or two years, in all but broken logs. */
const kindOf = ({ request, executable }: JobRecord) => executable * 2 ** 26 + (request || 0);

function insert(list: JobRecord[], record: JobRecord, most: number): void {
  let place = list.length;
  while (place > 0 && list[place - 1].job > record.job) place--;
  list.splice(place, 0, record);
  if (list.length > most) list.shift();
}

/** One user's jobs. */
class History {
  submitted = -Infinity;
  previous = 0;
  unfinished = 0;
  /** How many of the unfinished jobs are kept as training examples. */
  pendingExamples = 0;
  readonly #lengths: HistoryLengths;
  readonly #latest: JobRecord[] = [];
  readonly #byKind = new Map<number, JobRecord[]>();
  readonly #running: JobRecord[] = [];

  constructor(lengths: HistoryLengths) {
    this.#lengths = lengths;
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
    record.runtime = runtime;
    record.ended = now;
    record.logRuntime = this.previous = logOf(runtime);
    record.logShareUsed = Math.min(0, record.logRuntime - record.logRequest) || 0;
    insert(this.#latest, record, this.#lengths.latest);
    const kind = kindOf(record);
    const alike = this.#byKind.get(kind) ?? [];
    insert(alike, record, this.#lengths.perKind);
    // A map keeps its order, so the first kind is the one longest unused.
    this.#byKind.delete(kind);
    this.#byKind.set(kind, alike);
    if (this.#byKind.size > MOST_KINDS) this.#byKind.delete(this.#byKind.keys().next().value ?? 0);
  }

  /** The finished jobs that a forecast draws on, the last submitted first. */
  precedents(record: JobRecord): JobRecord[] {
    const older = this.#byKind.get(kindOf(record))?.filter(({ job }) => job < this.#latest[0].job);
    return (older ?? []).concat(this.#latest).reverse();
  }

  /** How long the running jobs of its kind have run so far, the longest first. */
  elapsed({ request, executable }: JobRecord, now: Seconds): Seconds[] {
    return this.#running
      .filter((each) => Object.is(each.request, request) && each.executable === executable)
      .map(({ started }) => now - started);
  }
}

/** Returns a function that records a submission. Jobs with no user share one history. */
export function observer(jobs: Jobs, lengths: HistoryLengths) {
  const [user, executable, name, queue, partition] = (
    ["user", "executable", "name", "queue", "partition"] as const
  ).map((field) => jobs.texts(field));
  const [request, asked, given, memory] = jobs.numbersOf(
    "requestedTime",
    "requestedProcessors",
    "processors",
    "requestedMemory",
  );
  const codeOfStem = new Map<string, number>();
  const stems = name.texts.map((text, code) => {
    const stem = text.replace(/\d+/g, "");
    return codeOfStem.get(stem) ?? (codeOfStem.set(stem, code) && code);
  });
  const histories = new Map<number, History>();
  return (job: number, now: Seconds): JobRecord => {
    const history = histories.get(user.codes[job]) ?? new History(lengths);
    histories.set(user.codes[job], history);
    const pause = Math.log1p(Math.min(now - history.submitted, 100 * DAY));
    history.submitted = now;
    const angle = (2 * Math.PI * now) / DAY;
    return {
      job,
      history,
      request: request[job] || NaN,
      logRequest: Math.log(request[job] || NaN),
      logSize: Math.log(asked[job] || given[job] || 1),
      executable: executable.codes[job],
      stem: name.codes[job] < 0 ? -1 : stems[name.codes[job]],
      queue: queue.codes[job] < 0 ? partition.codes[job] : queue.codes[job],
      memory: memory[job] || 0,
      dayX: Math.cos(angle),
      dayY: Math.sin(angle),
      pause,
      previous: history.previous,
      backlog: Math.log1p(history.unfinished++),
      started: NaN,
      ended: NaN,
      runtime: NaN,
      logRuntime: NaN,
      logShareUsed: NaN,
    };
  };
}
