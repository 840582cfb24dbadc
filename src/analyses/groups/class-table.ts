import { binned } from "../../figures/charts/binning";
import { columnsOf, type Table } from "../../figures/table";
import { tally } from "../../math/bins";
import type { Mask } from "../../math/mask";
import { gather } from "../../math/order";
import { knownValues, quantile, totals } from "../../math/statistics";
import type { Classes } from "../../trace/classes";
import type { ColumnName, Jobs } from "../../trace/jobs";

/** A row for each of these classes, about their jobs in `mask`. */
export function classTable(
  jobs: Jobs,
  { column, members }: Classes,
  codes: number[],
  mask?: Mask,
): Table {
  const sizes = tally(column.codes, column.texts.length, mask);
  const rows = codes.map((code) => {
    const chosen = mask && gather(mask, members[code]);
    const known = (field: ColumnName) =>
      knownValues(gather(jobs.numbers(field), members[code]), chosen);
    return {
      class: column.texts[code],
      jobs: sizes[code],
      coreHours: totals(known("coreHours")).sum,
      medianWait: quantile(known("wait"), 0.5),
      medianRuntime: quantile(known("runtime"), 0.5),
    };
  });
  const columns = columnsOf({
    class: [column.label, "text"],
    jobs: ["Jobs", "count"],
    coreHours: ["Core-hours", "number"],
    medianWait: ["Median wait", "duration"],
    medianRuntime: ["Median run time", "duration"],
  });
  return { id: "classes", title: "Classes", clock: jobs.clock, columns, rows, sortable: true };
}

export function runtimeSparks(
  jobs: Jobs,
  { members }: Classes,
  codes: number[],
  mask?: Mask,
): Table["sparks"] {
  const { binOf, bins } = binned(jobs, "runtime", { scale: "log" }, "sparks");
  const counts = codes.map((code) => [
    ...tally(gather(binOf, members[code]), bins.length, mask && gather(mask, members[code])),
  ]);
  return { label: "Run times", counts };
}
