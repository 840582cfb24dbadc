import { type Remote, wrap } from "comlink";

export interface Spawned<Api> {
  api: Remote<Api>;
  /** Rejects if the worker cannot start or dies; Comlink alone would wait for ever. */
  failure: Promise<never>;
  stop(): void;
}

/**
 * Firefox sends a worker's static imports past the service worker, so they fail offline. A dynamic
 * import does not hold messages back until the module listens, so this script does.
 */
const starter = (moduleUrl: string) => `
  const early = [];
  const hold = (event) => {
    event.stopImmediatePropagation();
    early.push(event.data);
  };
  addEventListener("message", hold);
  import(${JSON.stringify(moduleUrl)}).then(() => {
    removeEventListener("message", hold);
    for (const data of early.splice(0)) dispatchEvent(new MessageEvent("message", { data }));
  }, reportError);
`;

/** A page's `<meta>` security policy binds only the workers that start from a blob. */
export function spawn<Api>(moduleUrl: string): Spawned<Api> {
  const source = starter(new URL(moduleUrl, import.meta.url).href);
  const blobUrl = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(blobUrl, { type: "module" });
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener("error", (event) => {
      // Unhandled, it would travel on to whoever owns this thread.
      event.preventDefault();
      reject(
        new Error(`A background worker stopped: ${event.message ?? "it could not be started"}.`),
      );
    });
  });
  failure.catch(() => {});
  return {
    api: wrap<Api>(worker),
    failure,
    stop() {
      worker.terminate();
      URL.revokeObjectURL(blobUrl);
    },
  };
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
