import { widened } from "../../math/numbers";
import {
  type Column,
  cellAt,
  Dictionary,
  type NumberColumn,
  narrowedColumn,
  type TextColumn,
} from "../../trace/columns";
import type { Part } from "../part";

/** The parts' rows one after another, with their times on the clock that starts at `origin`. */
export function concatenate(parts: Part[], origin: number | null): Record<string, Column> {
  if (parts.length === 1) return parts[0].columns;
  const names = new Set(parts.flatMap(({ columns }) => Object.keys(columns)));
  const entries = [...names].map((name) => {
    const present = parts.flatMap(({ columns }) =>
      Object.hasOwn(columns, name) ? columns[name] : [],
    );
    const text = present.find((column) => column.kind === "text");
    const column = text
      ? joinTexts(parts, name, text)
      : joinNumbers(parts, name, present[0] as NumberColumn, origin);
    return [name, narrowedColumn(column)];
  });
  return Object.fromEntries(entries);
}

/** A change of columns' rows that is made once for those that share an array, so that they still do. */
export function oncePerArray(change: (column: Column) => Column): (column: Column) => Column {
  const changed = new Map<unknown, Column>();
  return (column) => {
    const array = column.kind === "text" ? column.codes : column.values;
    const done = changed.get(array) ?? change(column);
    changed.set(array, done);
    if (column.kind === "text") return { ...column, codes: (done as TextColumn).codes };
    return { ...column, values: (done as NumberColumn).values };
  };
}

export const rowCount = (parts: Part[]) => parts.reduce((sum, { lines }) => sum + lines.length, 0);

function joinNumbers(parts: Part[], name: string, model: NumberColumn, origin: number | null) {
  const values = new Float64Array(rowCount(parts)).fill(NaN);
  let at = 0;
  for (const part of parts) {
    const column = part.columns[name];
    const shift = model.unit === "time" && part.origin !== null ? part.origin - (origin ?? 0) : 0;
    if (column?.kind === "number") {
      values.set(shift ? widened(column.values).map((time) => time + shift) : column.values, at);
    }
    at += part.lines.length;
  }
  return { ...model, values };
}

function joinTexts(parts: Part[], name: string, model: TextColumn): TextColumn {
  const dictionary = new Dictionary();
  // Ids hardly repeat, and may be listed twice.
  const codeOf = (text: string) =>
    name === "id" ? dictionary.texts.push(text) - 1 : dictionary.codeOf(text);
  const codes = new Int32Array(rowCount(parts)).fill(-1);
  let at = 0;
  for (const { columns, lines } of parts) {
    const column = Object.hasOwn(columns, name) ? columns[name] : undefined;
    if (column?.kind === "text") {
      const recoded = column.texts.map(codeOf);
      const own = column.codes;
      for (let row = 0; row < own.length; row++)
        if (own[row] >= 0) codes[at + row] = recoded[own[row]];
    } else if (column) {
      for (let row = 0; row < lines.length; row++)
        if (cellAt(column, row) !== null) codes[at + row] = codeOf(`${column.values[row]}`);
    }
    at += lines.length;
  }
  return { ...model, codes, texts: dictionary.texts };
}

/** The files of several series as one dataset, in which each series is named after its file. */
export function sideBySide(parts: Part[], paths: string[], origin: number | null) {
  const names = namesOf(paths);
  const named = parts.map((part, i) => {
    const seriesColumn = part.columns.series?.kind === "text" ? part.columns.series : undefined;
    const series: TextColumn = {
      kind: "text",
      label: seriesColumn?.label ?? "File",
      codes: seriesColumn
        ? Int32Array.from(seriesColumn.codes, (code) => code + 1)
        : new Int32Array(part.lines.length),
      texts: [names[i], ...(seriesColumn?.texts.map((text) => `${names[i]}: ${text}`) ?? [])],
    };
    return { ...part, columns: { ...part.columns, series } };
  });
  return { count: rowCount(parts), columns: concatenate(named, origin) };
}

/** Without the folders that all share, and with a number where a name repeats. */
function namesOf(paths: string[]): string[] {
  const folders = paths[0].match(/[^/\\]*[/\\]/g) ?? [];
  while (!paths.every((path) => path.startsWith(folders.join("")))) folders.pop();
  return paths.map(
    (path, i) =>
      path.slice(folders.join("").length) + (paths.indexOf(path) < i ? ` (${i + 1})` : ""),
  );
}
