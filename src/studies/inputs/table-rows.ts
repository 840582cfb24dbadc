import { rowsFromFile } from "../../contracts/study-table-files";
import { rowsIn, type StudyTable } from "../../contracts/study-tables";
import type { Row } from "../../figures/table";
import { cellAt } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { formatNumber, inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { Source } from "../frame/sources";
import type { TrialContext } from "../frame/study";

const MOST_READ = 10_000;

function fileColumns(file: Jobs, title: string) {
  if (file.count > MOST_READ || file.has("submit"))
    throw new InputError(
      `${title} is not a small table with a name in each row. Give another file.`,
    );
  if (file.has("time"))
    throw new InputError(
      `${title} is read as a series, since it has times or no names. Give it a first column headed Name, and none of times.`,
    );
  return file.names().map((name) => ({
    label: file.label(name),
    cells: Array.from({ length: file.count }, (_, row) => cellAt(file.find(name), row)),
  }));
}

/**
 * Reads a table from the input file of that name, else from its parameter, else from its default
 * rows. `used` are the fields to report.
 */
export function tableOf<Key extends string>(
  table: StudyTable<Key>,
  { inputs }: Pick<TrialContext, "inputs">,
  parameters: object,
  used: NoInfer<Key>[],
) {
  const file = inputs.findLast(({ name }) => name === table.id);
  const { rows, remarks } = file
    ? rowsFromFile(table, fileColumns(file.jobs, file.title), file.title)
    : {
        rows: rowsIn(table, (parameters as Record<string, Row[] | undefined>)[table.id]),
        remarks: [],
      };
  const figures = table.fields
    .filter(({ key }) => used.includes(key) && rows.some((row) => !Number.isNaN(row[key])))
    .map(({ key, label }) =>
      `${inSentence(label)} ${rows.map((row) => formatNumber(row[key])).join(", ")}`.replaceAll(
        "NaN",
        "as set",
      ),
    );
  const source: Source = {
    input: table.title,
    standing: "assumed",
    detail: [
      rows.map(({ name }) => name).join(", ") + (file ? `, from ${file.title}` : ""),
      ...figures,
      ...remarks,
    ].join("; "),
  };
  return { rows, source };
}
