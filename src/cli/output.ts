import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  counted,
  formatValue,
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
}

/** Prints a result, and writes its files. */
export async function output(result: RunResult, { json, out, format }: OutputFlags): Promise<void> {
  if (out) for await (const file of result.files({ format, onWarning })) await save(out, file);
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

function tableText({ title, columns, rows, clock }: Table): string {
  if (rows.length === 0) return `${title}: none`;
  const cells = rows
    .slice(0, MAX_ROWS)
    .map((row) => columns.map(({ key, unit }) => formatValue(row[key], unit, clock)));
  const body = aligned(
    [columns.map(({ label }) => label), ...cells],
    (column) => columns[column].unit !== "text",
  );
  const rest = rows.length - cells.length;
  return `${title}\n${body}${rest > 0 ? `\n  … and ${counted(rest, "more row")}; --json and --out give all` : ""}`;
}
