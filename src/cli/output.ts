import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  cellTexts,
  counted,
  InputError,
  type NamedContent,
  type RunResult,
  reasonOf,
  type Table,
} from "../index";
import { onWarning } from "./options";

const MAX_ROWS = 12;

export interface OutputFlags {
  json?: boolean;
  out?: string;
  format: "svg" | "pdf";
  data?: "csv" | "parquet";
  venue?: string;
}

/** Prints a result, and writes its files. */
export async function output(
  result: RunResult,
  { json, out, format, data, venue }: OutputFlags,
): Promise<void> {
  if (out)
    for await (const file of result.files({ format, data, venue, onWarning }))
      await save(out, file);
  const { analysis, parameters, values, tables, notes } = result;
  console.log(
    json
      ? JSON.stringify({ analysis, parameters, values, tables, notes }, null, 2)
      : asText(result),
  );
}

export async function save(directory: string, { name, content }: NamedContent): Promise<void> {
  try {
    const path = join(directory, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(
      path,
      content instanceof Blob ? Buffer.from(await content.arrayBuffer()) : content,
    );
  } catch (error) {
    throw new InputError(`Cannot write to ${directory}: ${reasonOf(error)}. Choose another --out.`);
  }
}

function asText(result: RunResult): string {
  const { heading, values, tables, notes } = result.summary();
  return [
    heading.join("\n"),
    aligned(values, (column) => column > 0),
    ...tables.map(tableText),
    notes.join("\n"),
  ]
    .join("\n\n")
    .trimEnd();
}

/** Pads the cells into columns, indented. */
export function aligned(
  rows: string[][],
  toTheRight: (column: number) => boolean = () => false,
): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number) =>
    cell[toTheRight(column) ? "padStart" : "padEnd"](widths[column]);
  return rows.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd()).join("\n");
}

function tableText(table: Table): string {
  const { title, columns, rows, rowStyles } = table;
  if (rows.length === 0) return `${title}: none`;
  const shown = rowStyles ? table : { ...table, rows: rows.slice(0, MAX_ROWS) };
  const cells = cellTexts(shown).map((texts, row) =>
    texts.map((text, i) => (rowStyles?.[row].bold === columns[i].key ? `* ${text}` : text)),
  );
  const heading = rowStyles ? `${title}. ${table.hint?.replace("is in bold", "has a *")}.` : title;
  const body = aligned(
    [columns.map(({ label }) => label), ...cells],
    (column) => columns[column].unit !== "text",
  );
  const rest = rows.length - cells.length;
  return `${heading}\n${body}${rest > 0 ? `\n  … and ${counted(rest, "more row")}; --json and --out give all` : ""}`;
}
