import type { Figure } from "../../figures/figure";
import { columnsOf, type Table } from "../../figures/table";
import { cached } from "../../math/cache";
import type { Jobs } from "../../trace/jobs";
import { recordedUse } from "../../trace/recorded-use";
import { valuesFigure } from "../charts/bars";

const NAMES = { cores: "CPU", memory: "memory", gpus: "GPU time" } as const;
const ROWS = { cores: "CPU", memory: "Memory", gpus: "GPUs" };

/** For each resource whose use the log records: the share of what its jobs held that they left idle. */
export const idleIn = cached((jobs: Jobs) =>
  (Object.keys(NAMES) as (keyof typeof NAMES)[]).flatMap((id) => {
    const use = recordedUse(jobs, id);
    if (!use) return [];
    const runtime = jobs.values("runtime");
    let [count, held, used] = [0, 0, 0];
    for (let job = 0; job < jobs.count; job++) {
      const share = use.shareOf(job);
      if (Number.isNaN(share)) continue;
      count++;
      held += use.sizeOf(job) * runtime[job];
      used += use.sizeOf(job) * runtime[job] * share;
    }
    return { id, name: NAMES[id], count, idle: 1 - used / held };
  }),
);

const CAPTION = {
  id: "idle",
  title: "Reserved and left idle",
  hint: "As recorded, over all the jobs that record their use; memory is idle above a job's peak",
};

export const idleFigure = (jobs: Jobs): Figure =>
  valuesFigure(
    CAPTION,
    jobs.clock,
    { x: { label: "Share of the reserved time left idle", unit: "share" }, y: "Resource" },
    idleIn(jobs).map(({ id, idle }) => ({ name: ROWS[id], colour: "selected", value: idle })),
  );

export const idleTable = (jobs: Jobs): Table => ({
  ...CAPTION,
  id: "idle-resources",
  title: "Idle resources",
  clock: jobs.clock,
  columns: columnsOf({
    resource: ["Resource", "text"],
    jobs: ["Jobs that record their use", "count"],
    idle: ["Left idle", "share"],
  }),
  rows: idleIn(jobs).map(({ id, count, idle }) => ({ resource: ROWS[id], jobs: count, idle })),
});
