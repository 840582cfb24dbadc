import { type Remote, wrap } from "comlink";
import { startWorker } from "./start";

export interface Spawned<Api> {
  api: Remote<Api>;
  /** Rejects if the worker cannot start or dies; Comlink alone would wait for ever. */
  failure: Promise<never>;
  stop(): void;
}

export function spawn<Api>(moduleUrl: string): Spawned<Api> {
  let fail: (error: Error) => void;
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  failure.catch(() => {});
  const { endpoint, stop } = startWorker(new URL(moduleUrl, import.meta.url).href, (message) => {
    if (message) console.error(message);
    const cause = message
      ? "it met a fault, whose detail is in the console"
      : "it could not be started";
    fail(new Error(`A background worker stopped: ${cause}.`));
  });
  return { api: wrap<Api>(endpoint), failure, stop };
}

/** Gives a task a worker of its own, and ends that worker however the task ends. */
export async function inWorker<Api, T>(
  moduleUrl: string,
  signal: AbortSignal,
  task: (api: Remote<Api>) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const { api, failure, stop } = spawn<Api>(moduleUrl);
  const aborted = new Promise<never>((_, reject) =>
    signal.addEventListener("abort", () => reject(signal.reason)),
  );
  try {
    return await Promise.race([task(api), failure, aborted]);
  } finally {
    stop();
  }
}
