import { createEndpoint, proxy, type Remote, transfer, wrap } from "comlink";
import { startWorker } from "./start";

export type Spawned<Api> = Started<Remote<Api>>;

export interface Started<Api> {
  api: Api;
  /** Rejects if the worker cannot start or dies; Comlink alone would wait for ever. */
  failure: Promise<never>;
  stop(): void;
}

export function spawn<Api>(
  moduleUrl: string,
  onSandbox?: Parameters<typeof startWorker>[2],
): Spawned<Api> {
  let fail: (error: Error) => void;
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  failure.catch(() => {});
  const { endpoint, stop } = startWorker(
    new URL(moduleUrl, import.meta.url).href,
    (message) => {
      if (message) console.error(message);
      const cause = message
        ? "it met a fault, whose detail is in the console"
        : "it could not be started";
      fail(new Error(`A background worker stopped: ${cause}.`));
    },
    onSandbox,
  );
  return { api: wrap<Api>(endpoint), failure, stop };
}

/** Workers that are all alike. One that has answered takes the next call, already warm. */
export class Workers<Api> {
  readonly #start: () => Started<Api>;
  readonly #signal: AbortSignal;
  readonly #idle: Started<Api>[] = [];

  constructor(start: () => Started<Api>, signal: AbortSignal) {
    this.#start = start;
    this.#signal = signal;
  }

  /** If the call fails or the signal aborts, its worker is ended. */
  async call<T>(use: (api: Api) => Promise<T>): Promise<T> {
    const signal = this.#signal;
    signal.throwIfAborted();
    const worker = this.#idle.pop() ?? this.#start();
    const aborted = new Promise<never>((_, reject) =>
      signal.addEventListener("abort", () => reject(signal.reason)),
    );
    try {
      const answer = await Promise.race([use(worker.api), worker.failure, aborted]);
      signal.throwIfAborted();
      this.#idle.push(worker);
      return answer;
    } catch (error) {
      worker.stop();
      throw error;
    }
  }

  stopIdle(): void {
    for (const worker of this.#idle.splice(0)) worker.stop();
  }
}

/** Lets another worker start helpers, and talk to each through a port. They end with the work. */
export async function withHelpers<T>(
  moduleUrl: string,
  signal: AbortSignal,
  work: (start: () => Promise<MessagePort>) => Promise<T>,
): Promise<T> {
  const helpers: Spawned<unknown>[] = [];
  let isOver = false;
  let fail: (error: unknown) => void;
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
    signal.addEventListener("abort", () => reject(signal.reason));
  });
  async function start() {
    if (isOver) throw new Error("The work is over.");
    const helper = spawn(moduleUrl);
    helpers.push(helper);
    const port = await Promise.race([helper.api[createEndpoint](), helper.failure]);
    helper.failure.catch(fail);
    return transfer(port, [port]);
  }
  try {
    return await Promise.race([work(proxy(start)), failure]);
  } finally {
    isOver = true;
    for (const helper of helpers) helper.stop();
  }
}
