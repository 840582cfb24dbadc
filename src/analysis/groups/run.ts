import { tally } from "../../math/bins";
import { totals } from "../../math/statistics";
import type { Result } from "../../result/analysis";
import { counted, inSentence } from "../../result/format";
import type { Jobs } from "../../trace/jobs";
import { classTable } from "./class-table";
import { classesOf, largestFirst, standInNotes } from "./classes";
import type { GroupsParameters } from "./declaration";
import { rankingTable } from "./ranking";

export function run(jobs: Jobs, { by }: GroupsParameters): Result<null> {
  const classes = classesOf(jobs, by);
  const { column } = classes;
  jobs.require("runtime", "a comparison of run times");
  const sizes = tally(column.codes, column.texts.length);
  const table = classTable(jobs, classes, largestFirst(sizes));
  const classed = totals(sizes).sum;
  const unclassed = `Left out ${counted(jobs.count - classed, "job")} with no ${inSentence(column.label)}.`;
  return {
    values: { classes: table.rows.length, jobs: classed },
    tables: [table, rankingTable(jobs)],
    columns: {},
    notes: [...standInNotes(classes, by), ...(classed < jobs.count ? [unclassed] : [])],
    model: null,
  };
}
