import type { TableColumn } from "../figures/table";
import { cached } from "../math/cache";
import type { Clock } from "../math/calendar";
import { rowsWhere } from "../query/selector";
import { DERIVED, type Jobs } from "../trace/jobs";
import type { Recorded } from "../trace/recorded-use";
import { ALL_RESOURCES, type ResourceId, resourceOf } from "../trace/resources";
import type { LogUse } from "../trace/screening";
import type { TraceInfo } from "../trace/trace";
import type { Runs } from "./runs";
import type { Computed, Rule, RunRecipe } from "./saved";

export interface RunState extends RunRecipe {
  /** The number of jobs that it ran on. */
  jobs: number;
  notes: string[];
  uses?: LogUse[];
  /** It is shown, and the rules, or a computed column that it reads, have changed since it ran. */
  outOfDate: boolean;
  /** A rule or a computed column uses it, so it can be neither replaced nor removed. */
  pinned: boolean;
}

export interface FieldState extends TableColumn {
  /** The bare name of a run's column, which means the latest run's. */
  alias: boolean;
}

/** All that the page knows of an open trace: no job rows. */
export interface WorkspaceState {
  info: TraceInfo;
  clock: Clock;
  machineSize: number | null;
  /** Those that the log has, with the one that suits it first. */
  resources: ResourceId[];
  /** Whether it can be replayed on nodes with no description of its cluster. */
  hasNodes: boolean;
  recorded: Recorded[];
  traceJobs: number;
  workloadJobs: number;
  fields: FieldState[];
  computed: Computed[];
  rules: Rule[];
  runs: RunState[];
}

/** Adds the parts of the document that could not be applied yet. */
export interface LiveState extends WorkspaceState {
  /** The labels of the runs that are wanted, and have no result yet. */
  waiting: string[];
  /** By its expression, why a rule or a computed column is not applied. */
  problems: Map<string, string>;
}

/** A GPU trace is one in which at least half of the jobs hold a GPU. */
export const resourcesIn = cached((jobs: Jobs): ResourceId[] => {
  const held = ALL_RESOURCES.filter(
    ({ size }) => jobs.find(size) && jobs.values(size).some((each) => each > 0),
  );
  const ids = held.map(({ id }) => id);
  const isGpuTrace = ids.includes("gpus") && 2 * rowsWhere(jobs, "gpus > 0").count >= jobs.count;
  const first = isGpuTrace ? "gpus" : resourceOf(jobs).id;
  return [first, ...ids.filter((id) => id !== first)];
});

export function fieldsOf(jobs: Jobs, runs: Runs, { kind }: TraceInfo): FieldState[] {
  const stored = jobs.names().map(
    (key): FieldState => ({
      key,
      label: jobs.label(key),
      unit: key === "id" ? "identifier" : jobs.find(key)?.kind === "text" ? "text" : jobs.unit(key),
      alias: runs.latestWith(key) !== undefined,
    }),
  );
  const derived = Object.entries(DERIVED)
    .filter(([key, { needs }]) => !jobs.names().includes(key) && (!needs || jobs.find(needs)))
    .map(([key, { label, unit }]) => ({ key, label, unit, alias: false }));
  return kind === "jobs" ? [...stored, ...derived] : stored;
}
