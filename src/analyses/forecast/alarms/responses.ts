import { sum } from "d3-array";
import type { Issued } from "../../../engines/prediction/issue";
import { scoresOf } from "../../../engines/prediction/scores";
import type { Table } from "../../../figures/table";
import { gather } from "../../../math/order";
import type { Jobs } from "../../../trace/jobs";
import { scoreColumns } from "../score-table";

/** The forecasts under one detector. */
export interface Response {
  name: string;
  issued: Issued;
  /** 1 on a job whose end raised an alarm in its narrowest class. */
  alarms: Float64Array;
}

/** Over one class's jobs, or all. */
export function responseTable(
  jobs: Jobs,
  responses: Response[],
  of: string,
  members?: Uint32Array,
) {
  const rows = responses.map(({ name, issued, alarms }) => ({
    detector: name,
    alarms: sum(members ? gather(alarms, members) : alarms),
    ...scoresOf(jobs, issued, members),
  }));
  const change = rows[0].accuracy - rows[1].accuracy;
  const verdict = `${change > 0 ? "raises" : "lowers"} accuracy by ${Math.abs(change).toFixed(3)}`;
  return {
    id: members ? "responses-of-class" : "responses",
    title: `With and without the response: ${of}`,
    hint: `Reacting to the two smoothers ${Math.abs(change) < 0.0005 ? "leaves accuracy as it is" : verdict}`,
    clock: jobs.clock,
    columns: scoreColumns({ detector: ["Detector", "text"], alarms: ["Alarms", "count"] }, rows),
    rows,
  } satisfies Table;
}
