import { proxy, transfer } from "comlink";
import {
  bytesIn,
  type computePacked,
  type Loader,
  largeBuffersIn,
  type OnProgress,
  packPlan,
  type Tasks,
  takingTurns,
  withOwnArrays,
} from "../index";
import analysisUrl from "./analysis.worker?worker&url";
import loaderUrl from "./loader.worker?worker&url";
import { Pool } from "./pool";
import { spawnSandbox } from "./sandbox";
import scannerUrl from "./scanner.worker?worker&url";
import { spawn, Workers, withHelpers } from "./spawn";

const COPIES_BUDGET_BYTES = 2 ** 29;

/** Runs each slow task in workers of its own, so that it can be cancelled by terminating them. */
export function workerTasks(): Tasks {
  const running = new Map<number, AbortController>();
  const pool = new Pool(Math.max(2, navigator.hardwareConcurrency - 1), COPIES_BUDGET_BYTES);
  return {
    async run(task, onProgress, work) {
      const controller = new AbortController();
      const { signal } = controller;
      const report: OnProgress = proxy((share: number) => onProgress?.(share));
      const loaders = new Workers(() => spawn<Loader>(loaderUrl), signal);
      const analysisWorkers = new Workers(() => spawn<typeof computePacked>(analysisUrl), signal);
      /** By the code that the user has let them run. */
      const sandboxes = new Map<string, Workers<typeof computePacked>>();
      function sandboxesFor(code: Record<string, unknown>) {
        const key = JSON.stringify(code);
        const workers = sandboxes.get(key) ?? new Workers(() => spawnSandbox(code), signal);
        sandboxes.set(key, workers);
        return workers;
      }
      running.set(task, controller);
      try {
        return await work({
          // A loader is ended at once, to free what it read.
          withLoader: (use) =>
            loaders
              .call((loader) =>
                withHelpers(scannerUrl, signal, (start) => use(loader, report, start)),
              )
              .finally(() => loaders.stopIdle()),
          async compute(plan, earlier, listener = report) {
            const pause = takingTurns(signal);
            const packed = await packPlan(plan, earlier, pause);
            const code = plan.parameters.code as Record<string, unknown> | undefined;
            const send = () =>
              code
                ? sandboxesFor(code).call(async (compute) =>
                    compute(await withOwnArrays(packed, pause), listener),
                  )
                : analysisWorkers.call(async (compute) => {
                    const copy = await withOwnArrays(packed, pause);
                    return compute(transfer(copy, largeBuffersIn(copy)), proxy(listener));
                  });
            // A preview does not wait for the long runs of other views.
            return plan.isPreview ? send() : pool.run(bytesIn(packed), send);
          },
        });
      } finally {
        // If one of its workers failed, the others need not go on.
        controller.abort();
        for (const workers of [analysisWorkers, ...sandboxes.values()]) workers.stopIdle();
        running.delete(task);
      }
    },
    cancel: (task) => running.get(task)?.abort(new DOMException("Cancelled.", "AbortError")),
  };
}
