import { range } from "d3-array";
import { numberColumn, type TextColumn } from "../../trace/columns";
import { FIELDS, isField, RUNTIME_SO_FAR } from "../../trace/fields";
import { compactHosts, hostIndexOf } from "../../trace/hosts";
import { Jobs } from "../../trace/jobs";
import { withTexts } from "../layouts/other-columns";
import { isDetail } from "../table/detail-names";
import { knownStatus, stateIn } from "../values/statuses";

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

/** Each node is `node1`, `node2`, … in order of appearance, so that jobs that shared one still do. */
function renamedHosts(column: TextColumn): TextColumn {
  const { names, starts, firsts, ends } = hostIndexOf(column.texts);
  const numbers = new Int32Array(names.length);
  const lists = new Map<string, string>();
  let count = 0;
  for (const list of column.codes) {
    if (list < 0 || lists.has(column.texts[list])) continue;
    const places = range(starts[list], starts[list + 1]).flatMap((run) =>
      range(firsts[run], ends[run]),
    );
    for (const place of places) numbers[place] ||= ++count;
    const sorted = places.map((place) => numbers[place]).sort((a, b) => a - b);
    lists.set(column.texts[list], compactHosts(sorted.map((number) => `node${number}`)));
  }
  return withTexts(column, (list) => lists.get(list) ?? "");
}

/** A file's own column can stand under these names, so only what a scheduler would write stays. */
const SAFE_TEXTS: Record<string, (column: TextColumn) => TextColumn> = {
  status: (column) => column,
  hosts: renamedHosts,
  state: (column) =>
    withTexts(column, (text) => ((knownStatus(stateIn(text)) ?? -1) >= 0 ? stateIn(text) : "")),
  exitCode: (column) => withTexts(column, (text) => (/^-?\d+(:\d+)?$/.test(text) ? text : "")),
};

/** With numbers for every name and id. Other columns go, since any of them might give a name away. */
export function anonymised(jobs: Jobs): Jobs {
  const isKept = (name: string) => {
    if (!isDetail(name)) return isField(name) || name === RUNTIME_SO_FAR;
    // A file's own `billing` may be the number of an account.
    return (
      name !== "billing" && (jobs.find(name)?.kind === "text") === (FIELDS[name].unit === "text")
    );
  };
  const data = jobs.pack(jobs.names().filter(isKept));
  for (const [name, column] of Object.entries(data.columns)) {
    if (column.kind !== "text") continue;
    data.columns[name] =
      SAFE_TEXTS[name]?.(column) ?? numberColumn(column.label, "identifier", numbered(column));
  }
  data.columns.id = numberColumn(FIELDS.id.label, "identifier", rowNumbers(jobs.count));
  return new Jobs(data);
}
