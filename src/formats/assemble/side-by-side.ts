import type { TextColumn } from "../../trace/columns";
import type { Part } from "../format";
import { concatenate, rowCount } from "./concatenate";

/** The files of several series as one dataset, in which each series is named after its file. */
export function sideBySide(parts: Part[], paths: string[], origin: number | null) {
  const names = namesOf(paths);
  const named = parts.map((part, i) => {
    const own = part.columns.series?.kind === "text" ? part.columns.series : undefined;
    const series: TextColumn = {
      kind: "text",
      label: own?.label ?? "File",
      codes: own?.codes.map((code) => code + 1) ?? new Int32Array(part.lines.length),
      texts: [names[i], ...(own?.texts.map((text) => `${names[i]}: ${text}`) ?? [])],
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
