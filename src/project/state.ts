import type { Parameters } from "../result/analysis";
import type { Clock } from "../result/figure";
import type { TableColumn } from "../result/table";
import type { TraceInfo } from "../trace/trace";

/** Defines the workload that analyses run on. */
export interface Rule {
  name: string;
  expression: string;
  enabled: boolean;
}

export interface RunState {
  label: string;
  analysis: string;
  parameters: Parameters;
  colour: number;
  notes: string[];
  /** The rules have changed since it ran. */
  outOfDate: boolean;
  /** A rule uses one of its columns, so it can be neither replaced nor removed. */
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
  traceJobs: number;
  workloadJobs: number;
  fields: FieldState[];
  rules: Rule[];
  runs: RunState[];
}
