import { ORDER_VARIABLES } from "../engines/scheduling/policies/formula";
import { meaningsOf } from "../formats/table/names";
import { TRACE_COLUMNS } from "../formats/trace-columns";
import { cached } from "../math/cache";
import { type Column, cellAt, narrowedColumn } from "../trace/columns";
import { InputError } from "../trace/errors";
import { isField } from "../trace/fields";
import { counted, formatNumber, listed, shortened } from "../trace/format";
import type { Jobs } from "../trace/jobs";
import { fileNameOf } from "../trace/method-names";
import type { Trace } from "../trace/trace";
import { CATALOGUE } from "./catalogue";
import type { Computed } from "./saved";

// A table with job ids, whose other columns join the jobs.

const EXAMPLES = 3;
/** The row numbers that pandas and R write. */
const ROW_NUMBERS = /^(Column 1|Unnamed: 0|\.\.\.1)$/;

/** The key of the table's column of job ids, if it has one. */
function idColumnOf({ jobs: { columns } }: Trace): string | undefined {
  const rankOf = (key: string) =>
    key === "id"
      ? -1
      : (meaningsOf(columns[key].label).find(({ field }) => field === "id")?.rank ?? Infinity);
  const keys = Object.keys(columns).filter((key) => rankOf(key) < Infinity);
  return keys.sort((a, b) => rankOf(a) - rankOf(b))[0];
}

/** A column called id may also number users or accounts, in a short list with text about each. */
export function isAboutJobs(table: Trace, jobs: Jobs): boolean {
  const { count, columns } = table.jobs;
  const key = idColumnOf(table);
  if (key === undefined) return false;
  const isNumeric = Object.keys(columns).every(
    (each) => each === key || columns[each].kind === "number",
  );
  return isNumeric || /job|task/i.test(columns[key].label) || 2 * count > jobs.count;
}

const lengthOf = (column: Column) => (column.kind === "text" ? column.codes : column.values).length;

/**
 * Each job's row of the table, or −1. Where a log has an id several times, for a job's attempts, the
 * table may have it once or as often.
 */
const matches = cached((ids: Column, keys: Column, columns: Column[]) => {
  const keyAt = (column: Column, row: number) => {
    const cell = cellAt(column, row);
    return ids.kind === keys.kind || cell === null ? cell : String(cell);
  };
  const rowsOf = new Map<unknown, number | number[]>();
  let blank = 0;
  for (let row = 0; row < lengthOf(keys); row++) {
    const key = keyAt(keys, row);
    const earlier = rowsOf.get(key);
    if (key === null) blank++;
    else if (Array.isArray(earlier)) earlier.push(row);
    else rowsOf.set(key, earlier === undefined ? row : [earlier, row]);
  }
  const rows = new Int32Array(lengthOf(ids)).fill(-1);
  const isUsed = new Uint8Array(lengthOf(keys));
  const attempts = new Map<number[], number[]>();
  for (let job = 0; job < rows.length; job++) {
    const found = rowsOf.get(keyAt(ids, job));
    if (typeof found === "number") [rows[job], isUsed[found]] = [found, 1];
    else if (found) attempts.get(found)?.push(job) ?? attempts.set(found, [job]);
  }
  for (const [repeated, jobs] of attempts) {
    const isAlike = (row: number) =>
      columns.every((column) => cellAt(column, row) === cellAt(column, repeated[0]));
    if (jobs.length !== repeated.length && !repeated.every(isAlike))
      return { conflict: { id: cellAt(keys, repeated[0]), rows: repeated.length } };
    for (const [i, job] of jobs.entries()) rows[job] = repeated[i] ?? repeated[0];
    for (const row of repeated) isUsed[row] = 1;
  }
  return { rows, isUsed, blank };
});

function matched(jobs: Jobs, table: Trace) {
  const { name } = table.info;
  const { columns } = table.jobs;
  const [ids, key] = [jobs.find("id"), idColumnOf(table)];
  if (!ids) throw new InputError(`The log has no job ids, so ${name} cannot be joined to it.`);
  if (key === undefined) {
    const headings = Object.values(columns).map(({ label }) => label);
    throw new InputError(
      `${name} has no column of job ids. Its columns are ${shortened(headings.join(", "), 200)}. Call one of them id.`,
    );
  }
  const others = Object.keys(columns).filter(
    (each) => each !== key && !ROW_NUMBERS.test(columns[each].label) && !isTraceFact(columns[each]),
  );
  const found = matches(
    ids,
    columns[key],
    others.map((each) => columns[each]),
  );
  if (!found.conflict) return { ...found, ids, keys: columns[key], others };
  throw new InputError(
    `${name} has ${found.conflict.rows} different rows for the job ${shortened(`${found.conflict.id}`)}. Keep one row for each job.`,
  );
}

const isTraceFact = ({ label }: Column) => Object.hasOwn(TRACE_COLUMNS, label);

/** One of the table's columns, with a value for each job. */
export function joinedColumn(jobs: Jobs, table: Trace, key: string): Column {
  const { rows } = matched(jobs, table);
  if (!Object.hasOwn(table.jobs.columns, key))
    throw new InputError(`${table.info.name} has no column ${key}.`);
  return spread(rows, table.jobs.columns[key], fileNameOf(table.info.name));
}

const spread = cached(
  (rows: Int32Array, column: Column, joinedFrom: string): Column =>
    narrowedColumn(
      column.kind === "text"
        ? { ...column, joinedFrom, codes: rows.map((row) => column.codes[row] ?? -1) }
        : {
            ...column,
            joinedFrom,
            values: Float64Array.from(rows, (row) => column.values[row] ?? NaN),
          },
    ),
);

/** Names that a run's columns or a queue order's variables would hide. */
const isSpokenFor = (name: string) =>
  ORDER_VARIABLES.includes(name) || CATALOGUE.some(({ columns }) => Object.hasOwn(columns, name));

/** Whether a table only repeats a column of the log, as an export that has come back does. */
function repeats(own: Column, joined: Column): boolean {
  if (own.kind === "text" || joined.kind === "text") return true;
  return joined.values.every(
    (value, job) => !(Math.abs(value - own.values[job]) > 1e-6 * Math.abs(value)),
  );
}

/**
 * The trace's columns once a table is joined, and an account of the ids and names. The log's own
 * columns are never replaced. One that was joined earlier under the same heading is.
 */
export function planJoin(jobs: Jobs, before: Computed[], table: Trace, source: string) {
  const { rows, isUsed, blank, ids, keys, others } = matched(jobs, table);
  const name = fileNameOf(table.info.name);
  const examples = (column: Column, holds: (row: number) => boolean) => {
    const found: string[] = [];
    for (let row = 0; row < lengthOf(column) && found.length < EXAMPLES; row++)
      if (holds(row) && cellAt(column, row) !== null)
        found.push(shortened(`${cellAt(column, row)}`));
    return listed.format(found);
  };
  const lacking = rows.filter((row) => row < 0).length;
  const strays = isUsed.length - isUsed.filter(Boolean).length - blank;
  if (lacking === jobs.count)
    throw new InputError(
      `No id in ${name} is that of a job. It has ids such as ${examples(keys, () => true)}, and the log has ${examples(ids, () => true)}.`,
    );

  const added: Computed[] = [];
  const renamed: string[] = [];
  for (const key of others) {
    const column = joinedColumn(jobs, table, key);
    const earlier = before.find((each) => each.table && jobs.label(each.name) === column.label);
    const wanted = /^[a-z]\w*$/i.test(column.label) ? column.label : key.replace(/\W/g, "_");
    const own = earlier ? undefined : jobs.find(wanted);
    if (own && !own.formula && repeats(own, column)) continue;
    const isTaken = (each: string) =>
      isField(each) ||
      isSpokenFor(each) ||
      jobs.find(each) ||
      added.some(({ name }) => name === each) ||
      /^(true|false|null|this|in|contains)$/.test(each);
    let free = wanted;
    for (let n = 2; !earlier && isTaken(free); n++) free = `${wanted}_${n}`;
    added.push({ name: earlier?.name ?? free, expression: JSON.stringify(key), table: source });
    if (!earlier && free !== wanted)
      renamed.push(`The name ${wanted} is taken, so in expressions the table's column is ${free}.`);
  }
  if (added.length === 0)
    throw new InputError(`${name} has no column beside the ids and the log's own.`);

  const names = shortened(listed.format(added.map((each) => each.name)), 200);
  const account = [
    `${name} gives ${names} to ${lacking === 0 ? "all " : `${formatNumber(jobs.count - lacking)} of the `}${counted(jobs.count, "job")}.`,
    lacking > 0 &&
      `It has no row for ${counted(lacking, "job")}, such as ${examples(ids, (job) => rows[job] < 0)}.`,
    strays > 0 &&
      `Not matched to any job: ${counted(strays, "row")}, such as ${examples(keys, (row) => !isUsed[row])}.`,
    blank > 0 && `With no id: ${counted(blank, "row")}.`,
    ...renamed,
  ];
  // A column that is replaced keeps its place, since later ones may use it.
  const replacing = (column: Computed) => added.find(({ name }) => name === column.name);
  const kept = before.flatMap((each) => replacing(each) ?? (each.table === source ? [] : each));
  return {
    computed: [...kept, ...added.filter((each) => !kept.includes(each))],
    account: account.filter(Boolean).join(" "),
  };
}
