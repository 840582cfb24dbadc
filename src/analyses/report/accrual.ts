import { cached } from "../../math/cache";
import { mapped, type Numbers } from "../../math/numbers";
import { gather, indicesWhere } from "../../math/order";
import { type Column, numberColumn } from "../../trace/columns";
import { computedColumn } from "../../trace/expression/evaluate";
import { namesIn } from "../../trace/expression/parse";
import { isField, STATUSES } from "../../trace/fields";
import { jobIntervals } from "../../trace/job-intervals";
import { Jobs } from "../../trace/jobs";
import { ALL_RESOURCES } from "../../trace/resources";
import type { Slice } from "./slice";

// A job's part of a column in a period is its value at the period's end, less that at its start. So
// the parts add up whatever the formula, even if each period is reported from a log of its own.

/** Where a log records these, they are taken to grow evenly as a job runs. */
const CONSUMED = ["cpuTime", "energy", ...ALL_RESOURCES.map(({ hours }) => hours)];
const PENDING = STATUSES.indexOf("pending");

/** One that reads a column of the log's, under that same name, cannot be computed again. */
const formulaOf = (name: string, column?: Column) =>
  column?.formula && !namesIn(column.formula).includes(name) ? column.formula : undefined;

/** A column's values for some jobs that began before a moment, as they stood then. */
function valuesAt(jobs: Jobs, rows: Uint32Array, name: string, moment: number): Numbers {
  const { start, end } = jobIntervals(jobs);
  const data = jobs.subset(rows).pack(jobs.names());
  const { columns } = data;
  const ran = mapped(rows, (job) => Math.min(moment, end[job]) - start[job]);
  columns.runtime = numberColumn(jobs.label("runtime"), "duration", ran);
  // A log's own column may be a rate in a formula, but one that is summed is an amount.
  const isOwnAmount = !isField(name) && !formulaOf(name, columns[name]);
  for (const each of new Set(isOwnAmount ? [...CONSUMED, name] : CONSUMED)) {
    const column = columns[each];
    if (column?.kind !== "number" || formulaOf(each, column)) continue;
    const values = mapped(rows, (job, i) => (column.values[i] * ran[i]) / (end[job] - start[job]));
    columns[each] = numberColumn(column.label, column.unit, values);
  }
  function compute(each: string): void {
    const formula = formulaOf(each, columns[each]);
    if (!formula) return;
    columns[each] = { ...columns[each], formula: undefined };
    namesIn(formula).forEach(compute);
    columns[each] = computedColumn(each, formula, new Jobs(data));
  }
  compute(name);
  return new Jobs(data).values(name);
}

/** Each row's part of a column in the period. A job that never ran has it all at its submission. */
export const accruedIn = cached(({ jobs, rows, from, to }: Slice, name: string) => {
  const [submit, runtime] = jobs.valuesOf("submit", "runtime");
  const [{ start, end }, values] = [jobIntervals(jobs), jobs.values(name)];
  const status = jobs.texts("status").codes;
  const parts = mapped(rows, (job) => {
    const began = Number.isNaN(start[job]) ? submit[job] : start[job];
    return began < to && status[job] !== PENDING ? values[job] : 0;
  });
  function openAt(moment: number, isOpen: (job: number) => boolean) {
    const places = indicesWhere(rows.length, (i) => start[rows[i]] < moment && isOpen(rows[i]));
    return [places, valuesAt(jobs, gather(rows, places), name, moment)] as const;
  }
  // One that is still running has an end, so far, but no run time.
  const [late, atEnd] = openAt(
    to,
    (job) => end[job] > to || (end[job] > start[job] && Number.isNaN(runtime[job])),
  );
  for (const [i, place] of late.entries()) parts[place] = atEnd[i];
  const [early, atStart] = openAt(from, (job) => end[job] > from);
  for (const [i, place] of early.entries()) parts[place] -= atStart[i];
  return parts;
});
