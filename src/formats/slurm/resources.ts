import { type Column, Dictionary } from "../../trace/columns";
import { FIELDS, type FieldName, fieldColumn } from "../../trace/fields";
import type { JobDraft } from "../layouts/job-draft";
import { free } from "../number-store";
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
const TRES_IDS: Record<string, number> = { cpu: 1, mem: 2, energy: 3, node: 4, billing: 5 };
const FIRST_SITE_ID = 1001;
const MAX_SITE_IDS = 20;
/** Before 20.11, sacct may write the number that Slurm makes of the word gpu. */
const GPU_ITEM =
  /^(?:per_[a-z]+:)?(?:gres[:/])?(?:gpu|7696487)(?::(?!\d+$)([^:=]*))?(?:[:=](\d+))?$/i;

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
  return gpuItemsIn(list).reduce((sum, { count }) => sum + count, 0);
}

const gpuItemsIn = (list: string) =>
  list
    .replace(/\(.*?\)/g, "")
    .split(",")
    .flatMap((item) => {
      const match = GPU_ITEM.exec(item.trim());
      return match ? { model: match[1], count: Number(match[2] ?? 1) } : [];
    });

/** Several models are joined with a plus. A list that is cut may hide one. */
function modelIn(list: string): string {
  const items = isCut(list) || !/gpu:/i.test(list) ? [] : gpuItemsIn(list);
  const models = items.flatMap(({ model, count }) => (model && count > 0 ? model : []));
  return [...new Set(models)].sort().join("+");
}

/** Each row's number from the first of these lists that has one. Undefined if none has any. */
function firstListed(table: RawTable, lists: string[], read: (list: string) => number) {
  let values: Float64Array | undefined;
  for (const names of lists) {
    if (values && !values.some(Number.isNaN)) break;
    const isListed = table.find(...names.split(" "))?.texts.some((list) => read(list) >= 0);
    const more = isListed ? readColumn(table, names, read) : undefined;
    if (!values || !more) {
      values ??= more;
      continue;
    }
    for (let row = 0; row < values.length; row++)
      if (Number.isNaN(values[row])) values[row] = more[row];
    free(more);
  }
  return values;
}

function modelsOf(table: RawTable, field: FieldName, lists: string[]): Column | undefined {
  const models = new Dictionary();
  const found = firstListed(table, lists, (list) => {
    const model = modelIn(list);
    return model ? models.codeOf(model) : NaN;
  });
  if (!found) return undefined;
  const codes = new Int32Array(found.length);
  for (let row = 0; row < codes.length; row++) codes[row] = found[row] >= 0 ? found[row] : -1;
  free(found);
  return { kind: "text", label: FIELDS[field].label, codes, texts: models.texts };
}

/** sacct shortens energy by thousands, as in `1.50K`. Zero and Slurm's marks mean "not measured". */
function joulesIn(text = ""): number {
  const [, digits, prefix] = /^([\d.]+)([KMGT]?)$/i.exec(text) ?? [];
  const joules = Number(digits) * 1000 ** (prefix ? "KMGT".indexOf(prefix.toUpperCase()) + 1 : 0);
  return joules > 0 && joules < 2 ** 63 ? Math.round(joules) : NaN;
}

const memoryIn = (list: string) => readSize(resourceIn(list, "mem")?.replace(/\d$/, "$&M"));

/** These are read once the other fields are done. */
function readListedDetails({ table, details }: JobDraft): void {
  const requested = [REQUESTED_TRES, REQUESTED_GRES];
  details.gpuModel = () =>
    modelsOf(table, "gpuModel", [ALLOCATED_TRES, ALLOCATED_GRES, ...requested]);
  details.requestedGpuModel = () => modelsOf(table, "requestedGpuModel", requested);
  details.requestedNodes = () => {
    const values =
      firstListed(table, [REQUESTED_TRES], (list) => readCount(resourceIn(list, "node"))) ??
      readColumn(table, "ReqNodes", readCount);
    return values && fieldColumn("requestedNodes", values);
  };
  details.allocatedMemory = () => {
    const values = firstListed(table, [ALLOCATED_TRES], memoryIn);
    return values && fieldColumn("allocatedMemory", values);
  };
  details.billing = () => {
    const read = (list: string) => readCount(resourceIn(list, "billing"));
    const values = firstListed(table, [ALLOCATED_TRES, REQUESTED_TRES], read);
    return values && fieldColumn("billing", values);
  };
  details.energy = () => {
    if (table.find("ConsumedEnergyRaw")?.isEmpty === false) return undefined;
    const values =
      readColumn(table, "ConsumedEnergy", joulesIn) ??
      firstListed(table, [ALLOCATED_TRES], (list) => joulesIn(resourceIn(list, "energy")));
    return values && fieldColumn("energy", values);
  };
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
  for (const names of [REQUESTED_TRES, ALLOCATED_TRES])
    fillFrom(draft, "requestedMemory", names, memoryIn);
  readGpus(draft);
  readListedDetails(draft);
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
