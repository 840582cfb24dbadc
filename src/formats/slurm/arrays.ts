import { gather } from "../../math/order";
import { pickRows, type TextColumn } from "../../trace/columns";
import { counted } from "../../trace/format";
import { oncePerArray } from "../assemble/concatenate";
import { checkBytes, checkCount, type Limits, tableBytes, textBytes } from "../limits";
import type { Part } from "../part";

/** As in `12_[3-9:2,15%4]`, where `%4` is how many may run at once. */
const TASK_LIST = /^(\d+_)\[(.*?)(?:%\d+)?\]$/;
const RANGE = /^(\d+)(?:-(\d+)(?::([1-9]\d*))?)?$/;
const BIT_MASK = /^0x[\da-f]+$/i;

const ID_LENGTH = 12;

interface Range {
  first: number;
  step: number;
  count: number;
}

/** Slurm keeps an array's tasks in one row until they start. Each is a job, and counts as a row read. */
export function expandArrays(part: Part, limits: Limits): Part {
  const { id } = part.columns;
  if (id?.kind !== "text" || !id.texts.some((text) => text.includes("_["))) return part;
  const none: Range[] = [];
  const lists = id.texts.map((text) =>
    text.endsWith("]") ? rangesIn(TASK_LIST.exec(text)?.[2] ?? "") : none,
  );
  const sizes = lists.map((ranges) => ranges.reduce((sum, { count }) => sum + count, 0));
  let total = 0;
  for (const code of id.codes) total += sizes[code] || 1;
  checkCount(total, limits);
  checkBytes(
    tableBytes(total, Object.keys(part.columns).length) + total * textBytes(ID_LENGTH),
    limits,
  );

  const rows = new Uint32Array(total);
  const ids: TextColumn = { ...id, codes: new Int32Array(total), texts: [] };
  let cut = 0;
  let job = 0;
  for (let row = 0; row < id.codes.length; row++) {
    const code = id.codes[row];
    const text = id.texts[code];
    if (text?.includes("_[") && (text.includes("...") || !sizes[code])) cut++;
    for (const each of sizes[code] ? taskIds(text, lists[code]) : [text]) {
      rows[job] = row;
      ids.codes[job++] = code < 0 ? -1 : ids.texts.push(each) - 1;
    }
  }
  const { report } = part;
  report.read += total - id.codes.length;
  if (total > id.codes.length) {
    report.warnings.push(
      "Array tasks that had not started share a row, as in 12_[1-3]. Each counts as a row and as a job.",
    );
  }
  report.warnOf(
    cut,
    "cut lists",
    (count) =>
      `sacct has cut the list of array tasks short in ${counted(count, "row")}, so some jobs that never started are missing. Export with -P and SLURM_BITSTR_LEN=0.`,
  );
  const pick = oncePerArray((column) => pickRows(column, rows));
  const columns = Object.entries(part.columns).map(([name, column]) => [
    name,
    name === "id" ? ids : pick(column),
  ]);
  return { ...part, columns: Object.fromEntries(columns), lines: gather(part.lines, rows) };
}

/** The database and the JSON have a bit for each task. An item that was cut short is passed over. */
function rangesIn(list: string): Range[] {
  if (BIT_MASK.test(list)) {
    const bits = [...BigInt(list).toString(2)].reverse();
    return bits.flatMap((bit, first) => (bit === "1" ? { first, step: 1, count: 1 } : []));
  }
  return list.split(",").flatMap((item) => {
    const [, from, to = from, by = "1"] = RANGE.exec(item) ?? [];
    const [first, step] = [Number(from), Number(by)];
    const count = Math.floor((Number(to) - first) / step) + 1;
    return count > 0 ? { first, step, count } : [];
  });
}

function* taskIds(shared: string, ranges: Range[]): Iterable<string> {
  const array = shared.slice(0, shared.indexOf("["));
  for (const { first, step, count } of ranges)
    for (let i = 0; i < count; i++) yield `${array}${first + i * step}`;
}
