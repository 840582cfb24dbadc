import { type Remote, transfer, wrap } from "comlink";
import { least } from "d3-array";

/** How the host starts threads that serve `scanService`. It also ends them, once the files are read. */
export interface Threads {
  /** The most to start. */
  count: number;
  /** Resolves to the thread's port once it is ready. */
  start(): Promise<MessagePort>;
  /** For tests, which cut files finely. */
  segmentBytes?: number;
}

type Service = (plan: unknown, bytes: Uint8Array) => unknown;

const SEGMENT_BYTES = 2 ** 21;
/** A shorter file is read before a thread would be of use. */
const MIN_SEGMENTS = 4;
/** A thread has its next segments at hand, since this one is often too busy to answer it. */
const SEGMENTS_A_THREAD = 3;
/** More would only wait for the thread that reads the file and joins their rows. */
const MAX_THREADS = 5;

/** The threads that help with one opening. Each is started only when those before it are busy. */
export class Scanners {
  readonly segmentBytes: number;
  readonly #threads: Threads;
  readonly #ready: { scan: Remote<Service>; load: number }[] = [];
  #started = 0;

  constructor(threads: Threads) {
    this.#threads = threads;
    this.segmentBytes = threads.segmentBytes ?? SEGMENT_BYTES;
  }

  /** How many segments may be under way at once. */
  get mostWaiting(): number {
    return 2 * SEGMENTS_A_THREAD * (this.#ready.length + 1);
  }

  areWorthIt(bytesSeen: number, size = 0): boolean {
    return Math.max(bytesSeen, size) > MIN_SEGMENTS * this.segmentBytes;
  }

  /** Hands the bytes to a thread, which gives them back. Undefined if none is free. */
  scan<Result>(plan: unknown, bytes: Uint8Array<ArrayBuffer>): Promise<Result> | undefined {
    const thread = least(this.#ready, ({ load }) => load);
    if (!thread || thread.load >= SEGMENTS_A_THREAD) {
      this.startAnother();
      return undefined;
    }
    thread.load++;
    return thread
      .scan(plan, transfer(bytes, [bytes.buffer]))
      .finally(() => thread.load--) as Promise<Result>;
  }

  /** If a thread cannot start, the file is read without it. */
  startAnother(): void {
    const isStarting = this.#started > this.#ready.length;
    if (isStarting || this.#started >= Math.min(this.#threads.count, MAX_THREADS)) return;
    this.#started++;
    this.#threads.start().then(
      (port) => this.#ready.push({ scan: wrap<Service>(port), load: 0 }),
      () => {},
    );
  }
}

/** Hands on results in the order in which they were added, whichever is ready first. */
export class InOrder<T> {
  readonly #take: (result: T) => void | Promise<void>;
  readonly #waiting: { result: T | Promise<T>; isReady: boolean }[] = [];

  constructor(take: (result: T) => void | Promise<void>) {
    this.#take = take;
  }

  add(result: T | Promise<T>): void {
    const entry = { result, isReady: !(result instanceof Promise) };
    // A failure is met when its turn comes.
    const mark = () => Object.assign(entry, { isReady: true });
    if (result instanceof Promise) result.then(mark, mark);
    this.#waiting.push(entry);
  }

  /** Takes those that are ready, and waits while too many are not. After a failure it takes no more. */
  async takeDownTo(most: number): Promise<void> {
    const waiting = this.#waiting.splice(0);
    while (waiting.length > most || waiting[0]?.isReady)
      await this.#take(await waiting.splice(0, 1)[0].result);
    this.#waiting.push(...waiting);
  }
}
