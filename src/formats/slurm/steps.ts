import type { JobDraft } from "../layouts/job-draft";
import type { RawColumn } from "../table/raw-column";
import { BUILT_IN_STEP } from "./step-cells";

const [JOB, STEP, CUT] = [0, 1, 2];

/**
 * In a generic table, a dot in an id marks a step only if some row is one of Slurm's built-in
 * steps.
 */
export const hasSteps = (draft: JobDraft) =>
  draft.source("id")?.texts.some((id) => /^[\d_+]+\./.test(id) && BUILT_IN_STEP.test(id));

/** Folds each step into its job. Gives each step's job, and −1 for any other row. */
export function foldSteps(draft: JobDraft): Int32Array {
  const { count } = draft.table;
  const ids = draft.source("id");
  const idAt = (row: number) => ids?.textAt(row) ?? "";
  const jobIdAt = (row: number) => {
    const id = idAt(row);
    return id.includes(".") ? id.slice(0, id.indexOf(".")) : id;
  };
  const kinds = ids ? kindsOf(ids) : new Float64Array(count).fill(CUT);
  draft.table.temporaries.push(kinds);
  const looksLikeStep = stepTest(draft);
  const jobs = new Int32Array(count).fill(-1);
  const reason = "a step of a job";
  const fold = (step: number, job: number | undefined) => {
    if (job === undefined)
      return draft.drop(step, "leftOut", "a step whose job is not in the file");
    jobs[step] = job;
    draft.drop(step, "folded", reason);
  };

  const orphans: number[] = [];
  let above: number | undefined;
  for (let row = 0; row < count; row++) {
    // A spreadsheet saves step 12.0 as 12, so even a row with a job's id may be a step.
    if (kinds[row] !== STEP && !looksLikeStep(row, above)) above = row;
    else if (kinds[row] === CUT || (above !== undefined && jobIdAt(row) === jobIdAt(above)))
      fold(row, above);
    else if (kinds[row] === STEP || looksLikeStep(row)) {
      orphans.push(row);
      if (kinds[row] !== STEP) above = row;
    } else above = row;
  }
  const { steps, report } = draft.table;
  if (steps.count > 0) report.folded.append([{ reason, count: steps.count, lines: [] }]);
  if (orphans.length === 0) return jobs;

  // Sorting in a spreadsheet separates steps from their jobs.
  const wanted = new Map<string, number | undefined>(
    orphans.map((step) => [jobIdAt(step), undefined]),
  );
  for (let row = 0; row < count; row++) {
    if (kinds[row] !== STEP && wanted.has(jobIdAt(row)))
      if (wanted.get(jobIdAt(row)) === undefined || !looksLikeStep(row))
        wanted.set(jobIdAt(row), row);
  }
  for (const step of orphans) {
    const job = wanted.get(jobIdAt(step));
    if (kinds[step] === STEP || (job !== undefined && !looksLikeStep(job))) fold(step, job);
  }
  return jobs;
}

function kindsOf(ids: RawColumn): Float64Array {
  const read = (pointIsStep: boolean) =>
    ids.read({
      number: (value, decimals) =>
        (pointIsStep && decimals > 0) || !Number.isInteger(value) ? STEP : JOB,
      date: () => JOB,
      text: (text) =>
        /^[\d_+]+\.(\d|batch|extern|interactive|[a-z]*\+$)/i.test(text)
          ? STEP
          : text.endsWith("+")
            ? CUT
            : JOB,
    }).values;
  const kinds = read(true);
  // Where every id has a point, some tool has written whole numbers as 12.0.
  return ids.texts.length === 0 && !kinds.includes(JOB) ? read(false) : kinds;
}

/** Tests whether a row is a step, by its own cells or by comparison with the job that has its id. */
function stepTest(draft: JobDraft): (row: number, job?: number) => boolean {
  const { table } = draft;
  const [ids, name] = [draft.source("id"), draft.source("name")];
  const filled = (columns: (RawColumn | undefined)[]) =>
    columns.filter((column): column is RawColumn => column?.isEmpty === false);
  const [user] = filled([draft.source("user")]);
  const ofJobsOnly = filled([
    ...["requestedTime", "partition", "qos", "group"].map((field) => draft.source(field)),
    table.find("ReqMem"),
  ]);
  const ofStepsOnly = filled([table.find("NTasks"), table.find("MaxRSS")]);
  const [submit, start, end] = ["submit", "start", "end"].map((field) => draft.find(field));
  const [begins, cluster] = [submit ?? start, draft.source("cluster")];
  // A further attempt is submitted only once the one before has ended.
  const beginsDuring = (row: number, job: number) =>
    Boolean(begins && start && end && begins[row] >= start[job] && begins[row] < end[job]) &&
    cluster?.textAt(row) === cluster?.textAt(job);
  const hasUser = user?.filled();
  return (row, job) => {
    if (hasUser) return hasUser[row] === 0;
    if (BUILT_IN_STEP.test(name?.textAt(row) ?? "")) return true;
    if (job === undefined || !ids || ids.textAt(row) !== ids.textAt(job)) return false;
    const onlyIn = (one: number, other: number) => (column: RawColumn) =>
      column.textAt(one) !== "" && column.textAt(other) === "";
    return (
      ofJobsOnly.some(onlyIn(job, row)) ||
      ofStepsOnly.some(onlyIn(row, job)) ||
      (ofJobsOnly.length === 0 && beginsDuring(row, job))
    );
  };
}
