import type { JobDraft } from "../layouts/job-draft";
import { asIs } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { readSize } from "../values/amounts";
import { readNumber } from "../values/numbers";

// Slurm's lists of resources, as in `cpu=8,gres/gpu=2` (TRES) and `gpu:a100:2` (GRES), in any table.

const ALLOCATED_TRES = "AllocTRES tres_alloc tres_alloc_str allocated_tres TRES";
const REQUESTED_TRES = "ReqTRES tres_req tres_req_str requested_tres";
const ALLOCATED_GRES = "AllocGRES gres_alloc";
const REQUESTED_GRES = "ReqGRES gres_req GRES tres_per_node";

/** The database writes these by number. Those from 1001 on differ from site to site. */
const TRES_IDS: Record<string, number> = { cpu: 1, mem: 2, node: 4 };
const FIRST_SITE_ID = 1001;
const MAX_SITE_IDS = 20;
/** Before 20.11, sacct may write the number that Slurm makes of the word gpu. */
const GPU_ITEM =
  /^(?:per_[a-z]+:)?(?:gres[:/])?(?:gpu|7696487)(?::(?!\d+$)[^:=]*)?(?:[:=](\d+))?$/i;

/** Reads each distinct text once, of the first of these columns that has any. */
export function readColumn(
  table: RawTable,
  names: string,
  read: (text: string) => number,
): Float64Array | undefined {
  const column = table.find(...names.split(" "));
  if (!column || column.isEmpty) return undefined;
  const number = read === readCount ? asIs : (value: number) => read(`${value}`);
  const { values } = column.read({ number, date: () => NaN, text: read });
  table.temporaries.push(values);
  return values;
}

/** A count may be shortened, as in `1.50K`. */
export function readCount(text = ""): number {
  const [, digits, prefix] = /^([\d.]+)([KM]?)$/i.exec(text) ?? [];
  return prefix
    ? Math.round(Number(digits) * (/k/i.test(prefix) ? 1024 : 1024 ** 2))
    : (readNumber(text, "point") ?? NaN);
}

/** sacct ends a value with a plus where it has cut it to the column's width. */
const isCut = (list: string) => list.endsWith("+");

const patterns = new Map<string, RegExp>();

/** Undefined also for an amount that may be cut short. */
export function resourceIn(list: string, name: string): string | undefined {
  const pattern =
    patterns.get(name) ??
    new RegExp(`(?:^|,) *(?:${name}|${TRES_IDS[name] ?? name})=([^,+]*)(?:,|$)`, "i");
  patterns.set(name, pattern);
  return pattern.exec(list)?.[1];
}

/** GPUs are listed in total, by type, or both. A list that is cut or numbered may hide them. */
function gpusInTres(list: string): number {
  const total = resourceIn(list, "gres/gpu");
  if (total) return readCount(total);
  return isCut(list) || !/^[a-z][^=]*=/i.test(list) ? NaN : gpusInGres(list);
}

function gpusInGres(list: string): number {
  if (isCut(list) || !/[a-z:]/i.test(list)) return NaN;
  return list
    .replace(/\(.*?\)/g, "")
    .split(",")
    .reduce((sum, item) => {
      const match = GPU_ITEM.exec(item.trim());
      return match ? sum + Number(match[1] ?? 1) : sum;
    }, 0);
}

export function fillFrom(
  draft: JobDraft,
  field: string,
  names: string,
  read: (list: string) => number,
) {
  const values = draft.lacks(field) && readColumn(draft.table, names, read);
  if (values) draft.fillWith(field, values);
}

/** Fills in the processors and nodes that the table's own columns leave unknown. */
export function readListedCounts(draft: JobDraft): void {
  const count = (name: string) => (list: string) => readCount(resourceIn(list, name));
  fillFrom(draft, "processors", ALLOCATED_TRES, count("cpu"));
  fillFrom(draft, "requestedProcessors", REQUESTED_TRES, count("cpu"));
  for (const names of [ALLOCATED_TRES, REQUESTED_TRES])
    fillFrom(draft, "nodes", names, count("node"));
}

/** Fills in memory and GPUs. Call it after `readListedCounts`, since a request may be per node. */
export function readListedMemoryAndGpus(draft: JobDraft): void {
  const memory = (list: string) => readSize(resourceIn(list, "mem")?.replace(/\d$/, "$&M"));
  for (const names of [REQUESTED_TRES, ALLOCATED_TRES])
    fillFrom(draft, "requestedMemory", names, memory);
  readGpus(draft);
}

/** Many sites keep GPUs out of TRES, so any list that has some wins over one that has none. */
function readGpus(draft: JobDraft): void {
  const { table } = draft;
  // Unlike TRES, an empty list of GRES is a job that has none.
  const gres = (names: string) => {
    const column = table.find(...names.split(" "));
    const gpus = readColumn(table, names, gpusInGres);
    return gpus?.map((count, row) => (column?.textAt(row) === "" ? 0 : count));
  };
  const isForJob = readColumn(table, REQUESTED_GRES, (list) =>
    /^per_(task|socket)/i.test(list) ? NaN : +/^per_job/i.test(list),
  );
  const nodes = draft.numbers("nodes");
  const requested = gres(REQUESTED_GRES)?.map((gpus, row) => {
    if (gpus === 0 || isForJob?.[row] === 1) return gpus;
    return isForJob?.[row] === 0 ? gpus * nodes[row] : NaN;
  });
  const lists = [
    readColumn(table, ALLOCATED_TRES, gpusInTres),
    gres(ALLOCATED_GRES),
    readColumn(table, REQUESTED_TRES, gpusInTres),
    requested,
  ].filter((list) => list !== undefined);
  if (lists.length === 0) return;
  const fromColumn = draft.numbers("gpus");
  draft.fill("gpus", (row) => {
    if (fromColumn[row] === 0) return 0;
    let gpus = NaN;
    for (const list of lists) if (!(gpus > 0) && list[row] >= 0) gpus = list[row];
    // Some were asked for, but for each of an unknown number of nodes or tasks.
    return gpus === 0 && Number.isNaN(requested?.[row] ?? 0) ? NaN : gpus;
  });
}

/** Gives a column to each resource that only the site can name, so that the user can say which is GPUs. */
export function addSiteResources(table: RawTable): void {
  const lists = [ALLOCATED_TRES, REQUESTED_TRES].flatMap(
    (names) => table.find(...names.split(" ")) ?? [],
  );
  const keys = lists.flatMap(({ texts }) => texts.flatMap((list) => list.match(/\d+(?==)/g) ?? []));
  const isNumbered = lists.some(({ texts }) => /^\d+=/.test(texts[0] ?? ""));
  const ids = [...new Set(keys)].filter((id) => isNumbered && Number(id) >= FIRST_SITE_ID);
  const names = ids.slice(0, MAX_SITE_IDS).map((id) => {
    table.addColumn(`tres_${id}`, (row) => {
      const list = lists.map((each) => each.textAt(row)).find(Boolean);
      return list && (resourceIn(list, id) ?? 0);
    });
    return `tres_${id}`;
  });
  if (names.length > 0 && !table.settings.columns?.gpus) {
    table.report.warnings.push(
      `Only the site's own tres_table says what ${names.join(", ")} counts. If GPUs, choose that column as gpus.`,
    );
  }
}
