import { proxy, type Remote } from "comlink";
import {
  bytesIn,
  type computePacked,
  type Loader,
  type OnProgress,
  packPlan,
  type Tasks,
} from "../index";
import analysisUrl from "./analysis.worker?worker&url";
import loaderUrl from "./loader.worker?worker&url";
import { Pool } from "./pool";
import { inWorker } from "./spawn";

const COPIES_BUDGET_BYTES = 2 ** 29;

/** Runs each slow task in its own worker, so that it can be cancelled by terminating the worker. */
export function workerTasks(): Tasks {
  const running = new Map<number, AbortController>();
  const pool = new Pool(Math.max(2, navigator.hardwareConcurrency - 1), COPIES_BUDGET_BYTES);
  return {
    async run(task, onProgress, work) {
      const controller = new AbortController();
      const { signal } = controller;
      const report: OnProgress = proxy((share: number) => onProgress?.(share));
      running.set(task, controller);
      try {
        return await work({
          withLoader: (use) =>
            inWorker(loaderUrl, signal, (loader: Remote<Loader>) => use(loader, report)),
          compute(plan, earlier, listener = report) {
            const packed = packPlan(plan, earlier);
            const compute = (remote: Remote<typeof computePacked>) =>
              remote(packed, proxy(listener));
            return pool.run(bytesIn(packed), () => inWorker(analysisUrl, signal, compute));
          },
        });
      } finally {
        // If one of its workers failed, the others need not go on.
        controller.abort();
        running.delete(task);
      }
    },
    cancel: (task) => running.get(task)?.abort(new Error("Cancelled.")),
  };
}
