import { cached } from "../../../math/cache";
import { didYouMean, UsageError } from "../../../trace/errors";
import { parseFor, partAsNumbers } from "../../../trace/expression/evaluate";
import {
  ARITHMETIC,
  UNARY_FUNCTIONS,
  VARIADIC_FUNCTIONS,
} from "../../../trace/expression/operations";
import { type Expression, errorPosition, fieldsIn } from "../../../trace/expression/parse";
import { KNOWN_AT_SUBMISSION, type PolicyContext } from "./policy";

const valuesOf = cached(partAsNumbers);

/** Queue orders by name, as the expressions that they stand for. Lowest goes first. */
export const ORDERS: Record<string, string> = {
  arrival: "0",
  shortest: "estimate",
  narrowest: "width",
  "smallest-area": "estimate * width",
  wfp3: "-((wait / estimate) ** 3) * width",
  // One processor divides by zero, and so goes first. Adding 1 keeps that from being 0 / 0.
  unicep: "-(wait + (width == 1)) / (log2(width) * estimate)",
  f1: "log10(estimate) * width + 870 * log10(submit + 1)",
  "fair-share": "usage",
  "earliest-deadline": "deadline",
};

/** The orders in which, all else being equal, a job that has waited longer never goes later. */
export const OLDEST_FIRST = ["wfp3", "unicep"];

/** What an order can read beside the jobs' columns. */
export const ORDER_VARIABLES =
  "estimate mean harmonic length width wait submit deadline usage confidence".split(" ");

export type Formula = (job: number) => number;

const LOGIC = new Map<string, (a: number, b: number) => number>([
  ["<", (a, b) => Number(a < b)],
  ["<=", (a, b) => Number(a <= b)],
  [">", (a, b) => Number(a > b)],
  [">=", (a, b) => Number(a >= b)],
  ["==", (a, b) => Number(a === b)],
  ["!=", (a, b) => Number(a < b || a > b)],
  ["&&", (a, b) => Number(Boolean(a && b))],
  ["||", (a, b) => Number(Boolean(a || b))],
]);

/**
 * Compiles an expression to a function of one job, since `variables` change during a simulation.
 * `parameter` names the expression in error messages. `fixedParts` are all else that it reads of a job.
 */
export function compile(
  parameter: string,
  text: string,
  { jobs, rows }: Pick<PolicyContext, "jobs" | "rows">,
  variables: Record<string, Formula>,
) {
  const fixedParts: Formula[] = [];

  function fail(at: number, message: string): never {
    const marked = `${text.slice(Math.max(0, at - 40), at)}▶${text.slice(at, at + 40)}`;
    throw new UsageError(`${parameter}, character ${at + 1}: ${marked} — ${message}`);
  }
  const placeOf = (word: string) =>
    Math.max(
      0,
      /^\w/.test(word)
        ? text.search(new RegExp(`\\b${word.replace(/\W/g, "\\$&")}\\b`))
        : text.indexOf(word),
    );

  function attempt<T>(at: () => number, make: () => T): T {
    try {
      return make();
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      return fail(at(), error.message.replace(/ at character \d+/, " here"));
    }
  }

  /**
   * Evaluates a constant subexpression for all jobs at once, with the query engine, which handles
   * text and dates.
   */
  function fixed(node: Expression): Formula {
    const word =
      node.kind === "call"
        ? node.name
        : "operator" in node
          ? node.operator
          : node.kind === "list"
            ? ","
            : '"';
    const values = attempt(
      () => placeOf(word),
      () => valuesOf(node, jobs),
    );
    if (values.length === 1) return () => values[0];
    const part: Formula = (job) => values[rows[job]];
    fixedParts.push(part);
    return part;
  }

  function formulaOf(node: Expression): Formula {
    if (node.kind === "field")
      return Object.hasOwn(variables, node.name) ? variables[node.name] : fixed(node);
    const varies = fieldsIn(node).some((name) => Object.hasOwn(variables, name));
    if (node.kind === "unary" && (node.operator === "-" || node.operator === "!")) {
      const operand = formulaOf(node.operand);
      return node.operator === "-" ? (job) => -operand(job) : (job) => Number(!operand(job));
    }
    if (node.kind === "binary") {
      const operation =
        ARITHMETIC.get(node.operator) ?? (varies ? LOGIC.get(node.operator) : undefined);
      if (operation)
        return joined(node.operator, operation, formulaOf(node.left), formulaOf(node.right));
    }
    if (node.kind === "call") {
      const [ofOne, ofMany] = [UNARY_FUNCTIONS.get(node.name), VARIADIC_FUNCTIONS.get(node.name)];
      const operands = ofOne || ofMany ? node.operands.map(formulaOf) : [];
      if (ofOne && operands.length === 1) return (job) => ofOne(operands[0](job));
      if (ofMany && operands.length > 1) return operands.reduce((a, b) => joined("", ofMany, a, b));
      // Evaluating the call with no arguments makes the query engine report what is wrong with it.
      if (varies && node.name !== "known") return fixed({ ...node, operands: [] });
    }
    if (!varies) return fixed(node);
    const word = node.kind === "call" ? node.name : "operator" in node ? node.operator : "";
    return fail(placeOf(word), `${word} cannot be used with ${Object.keys(variables).join(", ")}.`);
  }

  const tree = attempt(
    () => errorPosition(text),
    () => parseFor(text, jobs),
  );
  const names = fieldsIn(tree);
  const readable = [...KNOWN_AT_SUBMISSION, ...jobs.names()];
  const unknownName = names.find(
    (name) => !Object.hasOwn(variables, name) && !readable.includes(name),
  );
  if (unknownName !== undefined) {
    const known = [
      ...new Set([...Object.keys(variables), ...readable.filter((name) => jobs.has(name))]),
    ];
    const suggestion = jobs.find(unknownName)
      ? ""
      : didYouMean(unknownName, [...known, ...(unknownName === text ? Object.keys(ORDERS) : [])]);
    fail(
      placeOf(unknownName),
      `A scheduler does not know ${unknownName}. ${suggestion}It knows ${known.join(", ")}.`,
    );
  }
  const absent = names.find((name) => !Object.hasOwn(variables, name) && !jobs.has(name));
  if (absent !== undefined) fail(placeOf(absent), `No job has a value for ${absent}.`);
  return { formula: formulaOf(tree), names, fixedParts };
}

/** The common operators are inlined, which computes a long queue's keys several times as fast. */
function joined(
  operator: string,
  operation: (a: number, b: number) => number,
  a: Formula,
  b: Formula,
): Formula {
  if (operator === "+") return (job) => a(job) + b(job);
  if (operator === "*") return (job) => a(job) * b(job);
  if (operator === "/") return (job) => a(job) / b(job);
  return (job) => operation(a(job), b(job));
}
