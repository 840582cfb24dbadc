import { numberColumn, type TextColumn } from "../../trace/columns";
import { FIELDS, isField, RUNTIME_SO_FAR } from "../../trace/fields";
import { Jobs } from "../../trace/jobs";

/** Numbers the texts from 1 in order of appearance, with NaN for unknown. */
export function numbered({ codes, texts }: TextColumn): Float64Array {
  const numbers = new Float64Array(texts.length);
  let count = 0;
  return new Float64Array(codes).map((code) => {
    if (code >= 0) numbers[code] ||= ++count;
    return numbers[code] ?? NaN;
  });
}

export const rowNumbers = (count: number) => new Float64Array(count).map((_, row) => row + 1);

/** With numbers for every name and id. Other columns go, since any of them might give a name away. */
export function anonymised(jobs: Jobs): Jobs {
  const data = jobs.pack(jobs.names().filter((name) => isField(name) || name === RUNTIME_SO_FAR));
  for (const [name, column] of Object.entries(data.columns)) {
    if (column.kind === "text" && name !== "status") {
      data.columns[name] = numberColumn(column.label, "identifier", numbered(column));
    }
  }
  data.columns.id = numberColumn(FIELDS.id.label, "identifier", rowNumbers(jobs.count));
  return new Jobs(data);
}
