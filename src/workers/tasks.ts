import type { Remote } from "comlink";
import { proxy } from "comlink";
import type { Result } from "../contracts/analysis";
import { inputsRead, type Plan } from "../project/runs";
import { buffersOf } from "../trace/columns";
import type { Analyst } from "./analysis.worker";
import analysisUrl from "./analysis.worker?worker&url";
import type { Loader } from "./loader.worker";
import loaderUrl from "./loader.worker?worker&url";
import { Pool } from "./pool";
import type { OnProgress } from "./progress";
import { inWorker } from "./spawn";

const COPIES_BUDGET_BYTES = 2 ** 29;

/** How one task hands work to other workers. Cancelling the task ends them. */
export interface Crew {
  compute(plan: Plan, earlier?: unknown, onProgress?: OnProgress): Promise<Result>;
  withLoader<T>(work: (loader: Remote<Loader>, report: OnProgress) => Promise<T>): Promise<T>;
}

export class Tasks {
  readonly #running = new Map<number, AbortController>();
  readonly #pool = new Pool(Math.max(2, navigator.hardwareConcurrency - 1), COPIES_BUDGET_BYTES);

  async run<T>(
    task: number,
    onProgress: OnProgress | undefined,
    work: (crew: Crew) => Promise<T>,
  ): Promise<T> {
    const controller = new AbortController();
    const { signal } = controller;
    const report: OnProgress = proxy((share: number) => onProgress?.(share));
    this.#running.set(task, controller);
    try {
      return await work({
        withLoader: (use) =>
          inWorker(loaderUrl, signal, (loader: Remote<Loader>) => use(loader, report)),
        compute: (plan, earlier, listener = report) => {
          const { analysis, parameters, workload } = plan;
          const jobs = workload.jobs.pack(analysis.reads(parameters, workload.jobs));
          const inputs = inputsRead(plan).map(({ name, title, jobs }) => ({
            name,
            title,
            jobs: jobs.pack(analysis.readsOfInput?.(jobs) ?? []),
          }));
          const bytes = [{ jobs }, ...inputs]
            .flatMap((each) => buffersOf(each.jobs.columns))
            .reduce((sum, buffer) => sum + buffer.byteLength, 0);
          const order = {
            analysisId: analysis.id,
            parameters,
            title: plan.title,
            jobs,
            inputs,
            earlier,
          };
          return this.#pool.run(bytes, () =>
            inWorker<Analyst, Result>(analysisUrl, signal, (analyst) =>
              analyst.run(order, proxy(listener)),
            ),
          );
        },
      });
    } finally {
      // If one of its workers failed, the others need not go on.
      controller.abort();
      this.#running.delete(task);
    }
  }

  cancel(task: number): void {
    this.#running.get(task)?.abort(new Error("Cancelled."));
  }
}
