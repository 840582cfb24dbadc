import { membersOf } from "../../math/bins";
import { inSentence } from "../../result/format";
import type { TextColumn } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { equals } from "../../trace/expression/compose";
import type { Jobs } from "../../trace/jobs";

export interface Classes {
  by: string;
  column: TextColumn;
  /** For each of the column's texts, its jobs in submission order. */
  members: Uint32Array[];
}

export function classesOf(jobs: Jobs, by: string): Classes {
  if (jobs.find(by)?.kind === "number") {
    throw new InputError(`${by} holds numbers. Group by a text field, such as user.`);
  }
  jobs.require(by, "this grouping");
  const column = jobs.texts(by);
  const members = jobs.memo(column, "members", () => membersOf(column.codes, column.texts.length));
  return { by, column, members };
}

/** "user 84" where the log has only numbers, else the name itself. */
export function className({ label, texts }: TextColumn, code: number): string {
  return /^[\d.]+$/.test(texts[code]) ? `${inSentence(label)} ${texts[code]}` : texts[code];
}

export function classPick(by: string, column: TextColumn, code: number): string {
  return equals(by, column.texts[code]);
}

/** The codes of the classes that have some of an amount. */
export function largestFirst(amounts: Float64Array): number[] {
  return [...amounts.keys()]
    .filter((code) => amounts[code] > 0)
    .sort((a, b) => amounts[b] - amounts[a]);
}
