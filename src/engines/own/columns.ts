import { median } from "d3-array";
import { cached } from "../../math/cache";
import { didYouMean, InputError } from "../../trace/errors";
import { namesIn } from "../../trace/expression/parse";
import { isField } from "../../trace/fields";
import { formatNumber, listed, shortened } from "../../trace/format";
import { DERIVED, type Jobs } from "../../trace/jobs";
import { type Code, type ColumnMethod, columnIn, isColumn, isPath } from "../../trace/method-names";
import { forecastAccuracy } from "../../trace/metrics";
import { KNOWN_AT_SUBMISSION } from "../scheduling/policies/policy";

// Columns that were made elsewhere, as predictions or as terms of a queue order.

/** Our predictors reach 0.5 to 0.75 on real logs. */
const SUSPECT_ACCURACY = 0.9;
const FEWEST_TO_JUDGE = 5;
/** Predictions this many times too short are more likely to be in another unit. */
const OTHER_UNIT = 20;

const CANNOT_KNOW = "Queuelore cannot know whether";

/** It is the same for every log, and so is said once. */
export const isGeneralCaution = (caution: string) => caution.startsWith(CANNOT_KNOW);

/** It says that a column has looked ahead, which spoils any result. */
export const isGraveCaution = (caution: string) =>
  /is suspiciously exact| looks ahead: /.test(caution);

export const isBuiltIn = (name: string) => isField(name) || Object.hasOwn(DERIVED, name);

export const joinedColumns = (jobs: Jobs) =>
  jobs.names().filter((name) => jobs.find(name)?.joinedFrom);

/** A file's column goes by its heading, even if that name was taken. A joined one comes first. */
function columnCalled(jobs: Jobs, name: string): string | undefined {
  const names = [...joinedColumns(jobs), ...jobs.names().filter((each) => !each.includes("."))];
  const isAlike = (each: string) => !isBuiltIn(each) && each.toLowerCase() === name.toLowerCase();
  return (
    names.find((each) => jobs.label(each) === name) ??
    (jobs.find(name) ? name : names.find(isAlike))
  );
}

/** The columns of a predictor that the jobs have: its values, and the ends of its 90% intervals. */
export function columnsOfMethod(jobs: Jobs, id: ColumnMethod) {
  const name = columnIn(id);
  const end = (...words: string[]) =>
    words
      .flatMap((word) => [`${name}_${word.toLowerCase()}`, name + word])
      .map((each) => columnCalled(jobs, each))
      .find(Boolean);
  return { point: columnCalled(jobs, name), low: end("Low", "Lower"), high: end("High", "Upper") };
}

/** What a policy or a predictor reads beside our fields. Code gets the ids and every joined column. */
export function columnsReadBy(jobs: Jobs, id: string): string[] {
  if (isColumn(id))
    return Object.values(columnsOfMethod(jobs, id)).filter((name) => name !== undefined);
  return isPath(id) ? ["id", ...joinedColumns(jobs)] : [];
}

/** The joined columns that a module names. A program may use any. */
export function columnsNamedBy(jobs: Jobs, path: string, code: Code = {}): string[] {
  const text = code[path];
  const words = typeof text === "string" ? new Set(text.match(/\w+/g)) : undefined;
  return joinedColumns(jobs).filter((name) => words?.has(name) ?? true);
}

/** Throws unless the predictor's column holds numbers. */
export function requireColumn(jobs: Jobs, id: ColumnMethod): string {
  const { point } = columnsOfMethod(jobs, id);
  if (point === undefined)
    throw new InputError(
      `There is no column called ${columnIn(id)}. ${didYouMean(columnIn(id), jobs.names())}Join a table that has it beside the jobs' ids.`,
    );
  const column = jobs.find(point);
  if (column?.kind === "text") {
    const word = column.texts.find((text) => Number.isNaN(Number(text))) ?? column.texts[0];
    throw new InputError(
      `${point} holds text, such as "${shortened(word ?? "")}". A predictor's column must hold only seconds, or empty cells.`,
    );
  }
  if (!jobs.has(point)) throw new InputError(`None of these jobs has a value for ${point}.`);
  return point;
}

/** The typical ratio of a column to the run times, and its accuracy once that is divided out. */
const likeness = cached((jobs: Jobs, name: string) => {
  const [values, runtime, request] = [name, "runtime", "requestedTime"].map((each) =>
    jobs.values(each),
  );
  // Anyone can foresee the run time of a job that always runs to its limit.

  const ratios = Float64Array.from(values)
    .map((value, job) => (runtime[job] >= 0.95 * request[job] ? NaN : value / runtime[job]))
    .filter((ratio) => ratio > 0 && ratio < Infinity);
  const factor = median(ratios) ?? NaN;
  const accuracy = ratios.reduce((sum, ratio) => sum + forecastAccuracy(ratio, factor), 0);
  return { factor, accuracy: ratios.length < FEWEST_TO_JUDGE ? NaN : accuracy / ratios.length };
});

/** The names in a computed column's formula that are known only once a job has been queued. */
const lateFieldsOf = (jobs: Jobs, name: string) =>
  namesIn(jobs.find(name)?.formula ?? name).filter(
    (each) => isBuiltIn(each) && each !== "id" && !KNOWN_AT_SUBMISSION.includes(each),
  );

/**
 * What a reader must know of the columns that a run relied on, the gravest first. `predictions` are
 * those that it took for run times.
 */
export function columnCautions(jobs: Jobs, names: string[], predictions = names): string[] {
  const outside = names.filter((name) => !KNOWN_AT_SUBMISSION.includes(name));
  const grave = outside.flatMap((name) => {
    const { factor, accuracy } = likeness(jobs, name);
    const late = lateFieldsOf(jobs, name);
    if (accuracy >= SUSPECT_ACCURACY)
      return `${name} is suspiciously exact, and has probably looked ahead. Apart from a constant factor, its accuracy is ${formatNumber(accuracy)} on the jobs that ended before their limit.`;
    if (late.length > 0)
      return `${name} looks ahead: it rests on ${listed.format(new Set(late))}, which is not known when a job is submitted.`;
    return predictions.includes(name) && factor < 1 / OTHER_UNIT
      ? `${name} is read as seconds, but is typically ${formatNumber(1 / factor)} times shorter than the run time. If it has another unit, compute a column that converts it.`
      : [];
  });
  const noun = outside.length > 1 ? "columns" : "column";
  const general = `${CANNOT_KNOW} the ${noun} ${listed.format(outside)} looked ahead: a job's value is fair only if it was made from what was known at its submission.`;
  return outside.length > 0 ? [...grave, general] : [];
}
