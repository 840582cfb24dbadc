import { range } from "d3-array";
import { recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import type { Codes } from "../../math/numbers";
import { groupingOf } from "../../trace/classes";
import type { Jobs } from "../../trace/jobs";

/** Classes that leave no job out, so that their totals add up to the log's. */
export interface AllClasses {
  /** The grouping, which also names the clause that a click on a class replaces. */
  by: string;
  label: string;
  codes: Codes;
  /** By code: for a table, for a sentence, and to select it. The jobs with no class have no pick. */
  texts: string[];
  name(code: number): string;
  pick(code: number): string;
}

/** With no grouping, one class holds all jobs. */
export const allClassesOf = cached((jobs: Jobs, by: string | undefined): AllClasses => {
  if (!by) {
    const codes = new Int8Array(jobs.count);
    const [name, pick] = [() => "all jobs", () => ""];
    return { by: "class", label: "Class", codes, texts: ["All jobs"], name, pick };
  }
  const { column, name, pick } = groupingOf(jobs, by);
  const rest = column.texts.length;
  return {
    by,
    label: column.label,
    codes: column.codes.includes(-1)
      ? recoded(column.codes, [rest, ...range(rest)], rest + 1)
      : column.codes,
    texts: [...column.texts, "Not known"],
    name: (code) => (code === rest ? `no known ${by}` : name(code)),
    pick: (code) => (code === rest ? "" : pick(code)),
  };
});
