import { sum } from "d3-array";
import { expandHosts } from "../../trace/hosts";
import { HOST_LIST_NAMES, holdsHosts, holdsLists, LISTED_COUNTS } from "../table/detail-names";
import { plainName } from "../table/names";
import type { RawColumn } from "../table/raw-column";
import { itemsIn, readHosts } from "../values/host-lists";
import type { JobDraft } from "./job-draft";

const readTexts = (column: RawColumn, text: (text: string) => number) =>
  column.read({ number: () => 1, date: () => NaN, text }).values;

/** Counts the nodes, processors and GPUs from columns of lists, where no column has their number. */
export function countListColumns(draft: JobDraft): void {
  const { table } = draft;
  const named = (names: string[], fits: (column: RawColumn) => boolean) =>
    table.columns.find((each) => names.includes(plainName(each.name)) && fits(each));
  const hosts = !draft.has("nodes") && named(HOST_LIST_NAMES, holdsHosts);
  if (hosts) {
    table.found.add(hosts);
    const counts = readTexts(hosts, (list) => expandHosts(readHosts(list)).length || NaN);
    draft.fillWith("nodes", counts);
  }
  for (const [field, names] of Object.entries(LISTED_COUNTS)) {
    const column = !draft.has(field) && named(names, holdsLists);
    if (!column) continue;
    table.found.add(column);
    const counts = countsIn(column, draft.find("nodes"));
    if (counts) draft.fillWith(field, counts);
  }
}

/** `[4, 4]` has an amount for each node, and `[0, 1, 2, 3]` names devices. Undefined if it may be either. */
function countsIn(column: RawColumn, nodes?: Float64Array): Float64Array | undefined {
  const lists = column.texts.map((text) => itemsIn(text) ?? []);
  const lengths = readTexts(column, (text) => itemsIn(text)?.length ?? NaN);
  if (lists.some((items) => items.some((item) => Number.isNaN(Number(item))))) return lengths;
  const hasRepeats = lists.some((items) => new Set(items).size < items.length);
  const isOneANode = nodes?.every(
    (count, row) => !(count > 0 && lengths[row] > 0) || count === lengths[row],
  );
  if (isOneANode ?? (hasRepeats || /pernode$/.test(plainName(column.name))))
    return readTexts(column, (text) => (itemsIn(text) ? sum(itemsIn(text) ?? [], Number) : NaN));
  return nodes && !hasRepeats ? lengths : undefined;
}
