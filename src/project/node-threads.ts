import type { Threads } from "../formats/scanners";
import scannerUrl from "./scanner.thread?thread";

/** Lends threads for reading, and ends them afterwards. There are none outside the build for Node. */
export async function withThreads<T>(work: (threads?: Threads) => Promise<T>): Promise<T> {
  if (!scannerUrl) return work();
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const started: InstanceType<typeof Worker>[] = [];
  let fail: (error: Error) => void;
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const start = () =>
    new Promise<MessagePort>((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      // The program's own flags, such as --input-type, may not suit a thread.
      const options = { workerData: port2, transferList: [port2 as never], execArgv: [] };
      const worker = new Worker(new URL(scannerUrl), options).once("error", reject);
      started.push(worker);
      worker.once("message", () => {
        worker.once("error", fail);
        resolve(port1);
      });
    });
  try {
    const count = process.getBuiltinModule("node:os").availableParallelism() - 1;
    return await Promise.race([work({ count, start }), failure]);
  } finally {
    for (const worker of started) void worker.terminate();
  }
}
