import { max } from "d3-array";
import { didYouMean, InputError } from "../../trace/errors";
import { type Expression, namesIn, parseExpression } from "../../trace/expression/parse";
import { capitalised, inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { ALL_RESOURCES } from "../../trace/resources";
import { accruedIn } from "./accrual";
import { heldIn, hoursAmount, type Sum } from "./amounts";
import { ADDITIVE_UNITS } from "./declaration";
import { MEASURES } from "./measures";
import type { Slice } from "./slice";

// Which of a log's columns the report sums, and how.

const NO_SUMS = "none";
/** A job holds these for as long as it runs, so they are multiplied by its hours. */
const HELD_FIELDS = ["billing", "requestedProcessors", "tasks"];
const ROUNDINGS = ["abs", "ceil", "floor", "round", "min", "max"];
/** The keys that values and rows have already, besides those of the measures. */
const TAKEN_KEYS =
  /^(name|group|present|share|jobShare|change|coverage|removedShare|from|to|coreHoursChange|previous(Jobs|\w+Hours)|.*Lacking)$/;

/** The keys of a sum, which are its name unless something else has that. */
export function keysFor(name: string, others: Sum[] = []): Pick<Sum, "key" | "lacking"> {
  const isTaken =
    TAKEN_KEYS.test(name) || name in MEASURES || others.some(({ key }) => key === name);
  return isTaken ? keysFor(`${name}Sum`, others) : { key: name, lacking: `${name}Lacking` };
}

export function sumOfColumn(jobs: Jobs, name: string): Sum {
  const column = jobs.find(name);
  if (!column)
    throw new InputError(
      `This log has no column ${name} to sum. ${didYouMean(name, jobs.names())}Name a numeric or a computed column.`,
    );
  if (column.kind !== "number" || !ADDITIVE_UNITS.includes(column.unit))
    throw new InputError(`${name} holds no amounts, so it cannot be summed. Name another column.`);
  const { label, unit, formula } = column;
  const resource = ALL_RESOURCES.find(({ size, hours }) => name === size || name === hours);
  if (resource && !formula) {
    const { hours, hoursLabel, many } = resource;
    const definition = `${hoursLabel} are the ${many} that each job held, times its hours`;
    const about = { label: hoursLabel, lacking: `${hours}Lacking`, definition };
    return { ...hoursAmount(resource), ...about, unit: "number" };
  }
  if (HELD_FIELDS.includes(name) && !formula)
    return {
      ...keysFor(`${name}Hours`),
      label: `${label} × hours`,
      unit: "number",
      partsIn: (slice) => heldIn(slice, name, 1),
      definition: `${label} is held for as long as a job runs, so it is multiplied by the job's hours`,
    };
  const definition = `${capitalised(label)} is the sum of ${formula ?? `the jobs' ${inSentence(label)}`}`;
  const partsIn = (slice: Slice) => accruedIn(slice, name);
  return { ...keysFor(name), label: capitalised(label), unit, partsIn, definition };
}

const formulaOf = (jobs: Jobs, name: string) => jobs.find(name)?.formula;

const computedIn = (jobs: Jobs) => jobs.names().filter((name) => formulaOf(jobs, name));

/** The power of time in a formula: 1 for core-hours, and 0 for a ratio or for a price by the hour. */
function powerOfTime(node: Expression, jobs: Jobs): number {
  const power = (each: Expression) => powerOfTime(each, jobs);
  switch (node.kind) {
    case "field": {
      const formula = formulaOf(jobs, node.name);
      if (formula) return power(parseExpression(formula));
      return Number(
        ["duration", "time"].includes(jobs.unit(node.name)) ||
          node.name === "energy" ||
          ALL_RESOURCES.some(({ hours }) => hours === node.name),
      );
    }
    case "unary":
      return power(node.operand);
    case "call":
      return ROUNDINGS.includes(node.name) ? (max(node.operands, power) ?? 0) : 0;
    case "binary": {
      const [left, right] = [power(node.left), power(node.right)];
      if (node.operator === "*") return left + right;
      if (node.operator === "/") return left - right;
      return ["+", "-"].includes(node.operator) ? Math.max(left, right) : 0;
    }
    default:
      return 0;
  }
}

const growsWithTime = (jobs: Jobs, name: string) =>
  powerOfTime({ kind: "field", name }, jobs) === 1 && ADDITIVE_UNITS.includes(jobs.unit(name));

/** The names in the parameter `sum`. */
export const namesInSum = (given = "") => [
  ...new Set(given.split(/[\s,+]+/).filter((name) => name && name !== NO_SUMS)),
];

/** The columns that are named or else, of the computed ones, those that are amounts. */
export const summedColumns = (whole: Jobs, given?: string): string[] =>
  given === undefined
    ? computedIn(whole).filter((name) => growsWithTime(whole, name))
    : namesInSum(given);

/** Computed columns that are summed, and that may be a rate or a ratio. */
export const doubtfulSums = (whole: Jobs, summed: string[]) =>
  summed.filter((name) => formulaOf(whole, name) && !growsWithTime(whole, name));

/** The computed columns that none of these expressions reads, directly or through another. */
export function unusedColumns(whole: Jobs, expressions: string[]): string[] {
  const used = new Set(expressions.flatMap(namesIn));
  for (const name of used) for (const each of namesIn(formulaOf(whole, name) ?? "")) used.add(each);
  return computedIn(whole).filter((name) => !used.has(name));
}
