import { max, mean } from "d3-array";
import { cached } from "../math/cache";
import { MEASURED_RESOURCES, type MeasuredResource, meterOf, USE_FIELDS } from "./efficiency";
import type { Jobs } from "./jobs";
import { profileIn } from "./profiles";
import { RESOURCES } from "./resources";

/** The columns with a task's request and its use, in the units of Google's and Alibaba's traces. */
const CLOUD_COLUMNS: Record<MeasuredResource, [request: string, use: string][]> = {
  cores: [["cpuRequest", "cpuUsage"]],
  memory: [
    ["memoryRequest", "peakMemoryUsage"],
    ["plan_mem", "mem_max"],
  ],
  gpus: [],
};

export const PROFILE_COLUMNS = { cores: "cpuProfile", memory: "memoryProfile" };

/** The fields that `recordedUse` reads. */
export const RECORDED_USE_FIELDS = [
  ...MEASURED_RESOURCES.flatMap((id) => [RESOURCES[id].size, USE_FIELDS[id]]),
  ...Object.values(CLOUD_COLUMNS).flat(2),
  ...Object.values(PROFILE_COLUMNS),
];

/** How much of a resource each job held, and the share of that which it used. Memory is judged by its peak. */
export interface Use {
  sizeOf(job: number): number;
  /** NaN unless the job has ended and records its use. */
  shareOf(job: number): number;
}

function profileShares(jobs: Jobs, id: MeasuredResource): (job: number) => number {
  if (id === "gpus" || !jobs.has(PROFILE_COLUMNS[id])) return () => NaN;
  const { codes, texts } = jobs.texts(PROFILE_COLUMNS[id]);
  return (job) => {
    const profile = profileIn(texts[codes[job]] ?? "");
    return (profile && (id === "cores" ? mean(profile) : max(profile))) ?? NaN;
  };
}

/** Undefined if no job records it. */
export const recordedUse = cached((jobs: Jobs, id: MeasuredResource): Use | undefined => {
  const cloud = CLOUD_COLUMNS[id].find(([request]) => jobs.has(request));
  const [size, field] = cloud ?? [RESOURCES[id].size, USE_FIELDS[id]];
  if (!jobs.has(size) || !(jobs.has(field) || (id !== "gpus" && jobs.has(PROFILE_COLUMNS[id]))))
    return undefined;
  const [runtime, sizes, uses] = [jobs.values("runtime"), jobs.values(size), jobs.values(field)];
  const measured = cloud ? (job: number) => uses[job] / sizes[job] : meterOf(jobs, id).shareOf;
  const ofProfile = profileShares(jobs, id);
  function shareOf(job: number): number {
    if (!(sizes[job] * runtime[job] > 0)) return NaN;
    const share = measured(job);
    return Math.min(1, share >= 0 ? share : ofProfile(job));
  }
  return runtime.some((_, job) => shareOf(job) >= 0)
    ? { sizeOf: (job) => sizes[job], shareOf }
    : undefined;
});

/** Whether a job ran on one GPU or a part of one, and so could share it. */
export function onOneGpu(jobs: Jobs): (job: number) => boolean {
  const [gpus, runtime] = jobs.valuesOf("gpus", "runtime");
  return (job) => gpus[job] > 0 && gpus[job] <= 1 && runtime[job] > 0;
}

/** What a log may record that a study's answer can rest on. */
export type Recorded = "use" | "jobs on one GPU";

export const recordedIn = cached((jobs: Jobs): Recorded[] => {
  if (!jobs.has("runtime")) return [];
  const hasUse = MEASURED_RESOURCES.some((id) => recordedUse(jobs, id));
  const isOnOne = jobs.has("gpus") && onOneGpu(jobs);
  const hasGpuJobs = isOnOne && jobs.values("gpus").some((_, job) => isOnOne(job));
  return [...(hasUse ? ["use" as const] : []), ...(hasGpuJobs ? ["jobs on one GPU" as const] : [])];
});
