import { tally } from "../../math/bins";
import { gather } from "../../math/order";
import { knownValues, quantile, totals } from "../../math/statistics";
import type { Result } from "../../result/analysis";
import { counted, inSentence } from "../../result/format";
import { columnsOf } from "../../result/table";
import type { Jobs } from "../../trace/jobs";
import { classesOf, largestFirst } from "./classes";
import type { GroupsParameters } from "./declaration";

export function run(jobs: Jobs, { by }: GroupsParameters): Result<null> {
  const { column, members } = classesOf(jobs, by);
  jobs.require("runtime", "a comparison of run times");
  const sizes = tally(column.codes, column.texts.length);
  const rows = largestFirst(sizes).map((code) => ({
    class: column.texts[code],
    jobs: sizes[code],
    coreHours: totals(gather(jobs.numbers("coreHours"), members[code])).sum,
    medianRuntime: quantile(knownValues(gather(jobs.numbers("runtime"), members[code])), 0.5),
  }));
  const columns = columnsOf({
    class: [column.label, "text"],
    jobs: ["Jobs", "count"],
    coreHours: ["Core-hours", "number"],
    medianRuntime: ["Median run time", "duration"],
  });
  const classed = totals(sizes).sum;
  const unclassed = `Left out ${counted(jobs.count - classed, "job")} with no ${inSentence(column.label)}.`;
  return {
    values: { classes: rows.length, jobs: classed },
    tables: [{ id: "classes", title: "Classes", clock: jobs.clock, columns, rows }],
    columns: {},
    notes: classed < jobs.count ? [unclassed] : [],
    model: null,
  };
}
