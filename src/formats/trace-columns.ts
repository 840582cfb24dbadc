import type { JobData } from "../trace/trace";

export type Facts = Pick<JobData, "clock" | "machineSize" | "opensAt">;

/** In our CSV and Parquet, what holds for the whole trace is in these last columns, the same in every row. */
export const TRACE_COLUMNS = {
  /** The Unix time of the clock's zero. Unix times need none. */
  traceStartTime: ({ clock }: Facts) => clock.origin || null,
  traceTimeZone: ({ clock }: Facts) => (clock.zone === "UTC" ? null : clock.zone),
  traceMachineSize: ({ machineSize }: Facts) => machineSize,
  traceOpensAt: ({ opensAt }: Facts) => opensAt ?? null,
};
