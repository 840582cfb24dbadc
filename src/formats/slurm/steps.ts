import type { JobDraft } from "../layouts/job-draft";

/** Folds each step into its job, whose memory becomes the largest of theirs. */
export function foldSteps(draft: JobDraft): void {
  const { count } = draft.table;
  const ids = draft.source("id");
  const idAt = (row: number) => ids?.textAt(row) ?? "";
  /** Undefined if sacct has cut the step's id before its point. */
  const jobOf = (step: number) => {
    const id = idAt(step);
    return id.includes(".") ? id.slice(0, id.indexOf(".")) : undefined;
  };
  const isStep = stepTest(draft);
  const memory = draft.has("memory") ? draft.numbers("memory") : undefined;
  const fold = (step: number, job: number | undefined) => {
    if (job === undefined)
      return draft.drop(step, "leftOut", "a step whose job is not in the file");
    if (memory && memory[step] >= 0 && !(memory[job] >= memory[step])) memory[job] = memory[step];
    draft.drop(step, "folded", "a step of a job");
  };

  const strays: number[] = [];
  let above: number | undefined;
  for (let row = 0; row < count; row++) {
    if (!isStep(row)) above = row;
    else if (jobOf(row) === undefined || (above !== undefined && jobOf(row) === idAt(above)))
      fold(row, above);
    else strays.push(row);
  }
  if (strays.length === 0) return;

  // Sorting in a spreadsheet parts steps from their jobs.
  const jobs = new Map<string | undefined, number | undefined>(
    strays.map((step) => [jobOf(step), undefined]),
  );
  for (let row = 0; row < count; row++) if (jobs.has(idAt(row))) jobs.set(idAt(row), row);
  for (const step of strays) fold(step, jobs.get(jobOf(step)));
}

function stepTest(draft: JobDraft): (row: number) => boolean {
  const [id, user, name] = ["id", "user", "name"].map((field) => draft.source(field));
  const lacksUser = (row: number) =>
    user && !user.isEmpty
      ? user.textAt(row) === ""
      : /^(batch|extern|interactive)$/.test(name?.textAt(row) ?? "");
  if (!id) return lacksUser;
  const [JOB, STEP, CUT] = [0, 1, 2];
  const { values } = id.read({
    number: (value, decimals) => (decimals > 0 || !Number.isInteger(value) ? STEP : JOB),
    date: () => JOB,
    text: (text) =>
      /^[\d_+]+\.(\d|batch|extern|interactive|[a-z]*\+$)/i.test(text)
        ? STEP
        : text.endsWith("+")
          ? CUT
          : JOB,
  });
  // Where every id has a point, some tool has written whole numbers as 12.0.
  if (id.texts.length === 0 && !values.includes(JOB)) return () => false;
  return (row) => values[row] === STEP || (values[row] === CUT && lacksUser(row));
}
