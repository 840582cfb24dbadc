import { dequal } from "dequal";
import { cached } from "../../math/cache";
import { both, complement, either, type Mask } from "../../math/mask";
import { type Codes, type Numbers, widened } from "../../math/numbers";
import type { Column, Unit } from "../columns";
import { didYouMean, UsageError } from "../errors";
import { FIELDS, isField, STATUSES } from "../fields";
import { expandHosts, hasHost } from "../hosts";
import { DERIVED, type Jobs } from "../jobs";
import { inBlocks } from "./blocks";
import { looksLikeDate } from "./dates";
import { readLiteral } from "./literals";
import {
  ARITHMETIC,
  COMPARISONS,
  calculate,
  compare,
  UNARY_FUNCTIONS,
  UNIT_PRESERVING_FUNCTIONS,
  unitOfResult,
  VARIADIC_FUNCTIONS,
} from "./operations";
import { type Expression, namesIn } from "./parse";
import { parseWithDates } from "./unquoted";

type Value =
  | { kind: "number"; values: Numbers; unit: Unit }
  | { kind: "text"; name: string; codes: Codes; texts: string[] }
  | { kind: "quoted"; text: string }
  | { kind: "condition"; mask: Mask };

type Node<Kind> = Extract<Expression, { kind: Kind }>;

const number = (values: Numbers, unit: Unit = "number"): Value => ({
  kind: "number",
  values,
  unit,
});
const condition = (mask: Mask): Value => ({ kind: "condition", mask });

/** Which fields are times, whether or not the log has values for them. */
export const timesOf = (jobs: Jobs) => (name: string) =>
  (jobs.find(name) || !isField(name) ? jobs.unit(name) : FIELDS[name].unit) === "time";

export const parseFor = (expression: string, jobs: Jobs) =>
  parseWithDates(expression, timesOf(jobs), jobs.clock);

/** The jobs for which the expression is true. */
export const matching = inBlocks(
  (expression, jobs): Mask => conditionOf(parseFor(expression, jobs), jobs),
);

/** An expression's value for each job. A condition becomes "no" and "yes", or unknown where a field in it is. */
export function computedColumn(label: string, expression: string, jobs: Jobs): Column {
  const tree = parseFor(expression, jobs);
  const value = evaluate(tree, jobs.range(0, 0));
  if (value.kind === "quoted" && !looksLikeDate(value.text))
    throw new UsageError("A column needs a field, as in wait / runtime. Leave out the quotes.");
  if (value.kind === "text") {
    const { codes, texts } = jobs.texts(value.name);
    return { kind: "text", label, codes, texts };
  }
  if (value.kind === "condition")
    return { kind: "text", label, codes: answerCodes(expression, jobs), texts: ["no", "yes"] };
  const values = computedNumbers(expression, jobs);
  return { kind: "number", label, unit: unitOfResult(tree, jobs) ?? "number", values };
}

const answerCodes = inBlocks((expression, jobs) => {
  const maskOf = (text: string) => conditionOf(parseFor(text, jobs), jobs);
  const codes = new Int8Array(maskOf(expression));
  for (const name of /\bknown\s*\(/.test(expression) ? [] : namesIn(expression)) {
    if (["true", "false", "in", "contains"].includes(name)) continue;
    const isKnown = maskOf(`known(${name})`);
    for (let job = 0; job < codes.length; job++) if (!isKnown[job]) codes[job] = -1;
  }
  return codes;
});

const computedNumbers = inBlocks((expression, jobs) => {
  const numbers = numbersOf(evaluate(parseFor(expression, jobs), jobs), jobs, "time");
  return calculate((_, each) => each, new Float64Array(jobs.count), numbers);
});

/** Part of an expression as a number for each job, or one for all. A condition counts as 1 or 0. */
export function partAsNumbers(node: Expression, jobs: Jobs): Float64Array {
  const value = evaluate(node, jobs);
  return value.kind === "condition"
    ? Float64Array.from(value.mask)
    : widened(numbersOf(value, jobs));
}

function conditionOf(node: Expression, jobs: Jobs): Mask {
  const value = evaluate(node, jobs);
  if (value.kind === "condition") return value.mask;
  throw new UsageError("Expected a condition that is true or false, such as wait > 1h.");
}

function numbersOf(value: Value, jobs: Jobs, beside: Unit = "number"): Numbers {
  if (value.kind === "number") return value.values;
  if (value.kind === "quoted") return Float64Array.of(readLiteral(value.text, beside, jobs.clock));
  if (value.kind === "condition") {
    throw new UsageError("A condition is used as a number. Write a range as 1 < x && x < 5.");
  }
  const word = firstNonNumber(value.texts);
  if (word === undefined) return numbersIn(value);
  throw new UsageError(
    `${value.name} is a text column, with values such as "${word}", so it cannot be used as a number. Use ==, in or contains, or number(${value.name}) for those of its values that are numbers.`,
  );
}

/** The first of some texts that is not a number. */
export const firstNonNumber = cached((texts: string[]) =>
  texts.find((text) => Number.isNaN(Number(text))),
);

const parsedTexts = cached((texts: string[]) => Float64Array.from(texts, Number));

/** Unknown where the text is not a number. */
function numbersIn({ codes, texts }: Extract<Value, { kind: "text" }>): Numbers {
  const parsed = parsedTexts(texts);
  return new Float64Array(codes).map((code) => (code < 0 ? NaN : parsed[code]));
}

const unitOf = (...values: Value[]): Unit =>
  values
    .flatMap((value) => (value.kind === "number" ? [value.unit] : []))
    .find((unit) => unit !== "number") ?? "number";

function evaluate(node: Expression, jobs: Jobs): Value {
  switch (node.kind) {
    case "literal":
      if (typeof node.value === "string") return { kind: "quoted", text: node.value };
      if (typeof node.value === "number") return number(Float64Array.of(node.value));
      return condition(new Uint8Array(jobs.count).fill(Number(node.value)));
    case "field":
      return columnOf(node.name, jobs);
    case "unary":
      return unary(node, jobs);
    case "binary":
      return binary(node, jobs);
    case "call":
      return call(node, jobs);
    case "list":
      throw new UsageError("A list belongs after in, as in user in [3, 7].");
  }
}

function columnOf(name: string, jobs: Jobs): Value {
  const column: Column | undefined = jobs.find(name);
  if (column) return column.kind === "text" ? { ...column, name } : column;
  if (isField(name)) {
    const { unit } = FIELDS[name];
    return unit === "text" ? { ...jobs.texts(name), name } : number(jobs.values(name), unit);
  }
  const names = [...jobs.names(), ...Object.keys(DERIVED)];
  const remedy =
    didYouMean(name, names).trim() || `Text goes in quotes. The fields are ${names.join(", ")}.`;
  throw new UsageError(`There is no field called ${name}. ${remedy}`);
}

function unary({ operator, operand }: Node<"unary">, jobs: Jobs): Value {
  if (operator === "!") return condition(complement(conditionOf(operand, jobs)));
  if (operator === "+") return evaluate(operand, jobs);
  if (operator !== "-") throw new UsageError(`There is no operator ${operator}.`);
  return number(widened(numbersOf(evaluate(operand, jobs), jobs)).map((value) => -value));
}

function binary({ operator, left, right }: Node<"binary">, jobs: Jobs): Value {
  if (operator === "&&" || operator === "||") {
    const join = operator === "&&" ? both : either;
    return condition(join(conditionOf(left, jobs), conditionOf(right, jobs)));
  }
  const a = evaluate(left, jobs);
  if (operator === "in" && a.kind === "quoted" && isHosts(right)) {
    const wanted = new Set(expandHosts(a.text));
    return condition(testHosts(jobs, (name) => wanted.has(name)));
  }
  if (operator === "in") {
    const items = right.kind === "list" ? right.items : [right];
    const equals = (item: Expression) => comparison("==", a, evaluate(item, jobs), jobs);
    const none: Mask = new Uint8Array(jobs.count);
    return condition(items.reduce((mask, item) => either(mask, equals(item)), none));
  }
  const b = evaluate(right, jobs);
  // A log's own column of numbers may have a text field's name, and then holds none of its words.
  const isWord = b.kind === "quoted" && Number.isNaN(Number(b.text));
  if (operator === "==" && a.kind === "number" && isWord && isTextField(left))
    return condition(new Uint8Array(jobs.count));
  if (COMPARISONS.includes(operator)) return condition(comparison(operator, a, b, jobs));
  if (operator === "contains") {
    if (a.kind === "text" && b.kind === "quoted") {
      const contains = (text: string) => text.includes(b.text);
      const asWritten = testTexts(a, contains);
      return condition(isHosts(left) ? either(asWritten, testHosts(jobs, contains)) : asWritten);
    }
    throw new UsageError(
      'contains takes a text field and quoted text, as in name contains "test".',
    );
  }
  const formula = ARITHMETIC.get(operator);
  if (!formula)
    throw new UsageError(`There is no operator ${operator}. Conditions join with && and ||.`);
  // The only text that can be calculated with is a date.
  const unit = a.kind === "quoted" || b.kind === "quoted" ? "time" : unitOf(a, b);
  const values = calculate(formula, numbersOf(a, jobs, unit), numbersOf(b, jobs, unit));
  return number(values, unit);
}

const finiteOrUnknown = (value: number) => (Number.isFinite(value) ? value : NaN);

function comparison(operator: string, a: Value, b: Value, jobs: Jobs): Mask {
  if (operator === "==" || operator === "!=") {
    const wanted = operator === "==";
    if (a.kind !== "text" && b.kind === "text") return comparison(operator, b, a, jobs);
    if (a.kind === "text" && b.kind === "quoted") {
      checkStatus(a.texts, b.text);
      return testTexts(a, (text) => (text === b.text) === wanted);
    }
    if (a.kind === "text" && b.kind === "number") {
      checkStatus(a.texts);
      const [only] = b.values;
      if (b.values.length === 1)
        return testTexts(a, (text) => !Number.isNaN(only) && (Number(text) === only) === wanted);
      const equal = compare("==", numbersIn(a), b.values, jobs.count);
      const isKnown = compare("==", b.values, b.values, jobs.count);
      return wanted
        ? equal
        : both(
            both(
              testTexts(a, () => true),
              isKnown,
            ),
            complement(equal),
          );
    }
    if (a.kind === "text" && b.kind === "text") {
      return new Uint8Array(jobs.count).map((_, job) => {
        const [first, second] = [a.texts[a.codes[job]], b.texts[b.codes[job]]];
        return +(first !== undefined && second !== undefined && (first === second) === wanted);
      });
    }
  }
  for (const side of [a, b]) if (side.kind === "text") checkStatus(side.texts);
  const unit = unitOf(a, b);
  return compare(operator, numbersOf(a, jobs, unit), numbersOf(b, jobs, unit), jobs.count);
}

/** A mistyped status, or a log's own code for one, would silently match nothing. */
function checkStatus(texts: string[], text = ""): void {
  if (!dequal(texts, STATUSES) || STATUSES.includes(text)) return;
  throw new UsageError(
    `${didYouMean(text, STATUSES)}A status is one of "${STATUSES.join('", "')}".`,
  );
}

function testTexts(
  { codes, texts }: { codes: Codes; texts: string[] },
  test: (text: string, code: number) => boolean,
) {
  // A block of jobs may have far fewer rows than the log has texts.
  const passes =
    texts.length < codes.length && Uint8Array.from(texts, (text, code) => +test(text, code));
  const mask = new Uint8Array(codes.length);
  for (let i = 0; i < mask.length; i++) {
    const code = codes[i];
    if (code >= 0) mask[i] = passes ? passes[code] : +test(texts[code], code);
  }
  return mask;
}

const isTextField = (node: Expression) =>
  node.kind === "field" && isField(node.name) && FIELDS[node.name].unit === "text";

const isHosts = (node: Expression) => node.kind === "field" && node.name === "hosts";

/** The jobs that ran on a node whose name passes. */
function testHosts(jobs: Jobs, passes: (name: string) => boolean): Mask {
  const column = jobs.texts("hosts");
  const hasOne = hasHost(column.texts, passes);
  return testTexts(column, (_, list) => hasOne(list));
}

function call({ name, operands }: Node<"call">, jobs: Jobs): Value {
  const values = operands.map((operand) => evaluate(operand, jobs));
  const variadic = VARIADIC_FUNCTIONS.get(name);
  const unaryFunction = UNARY_FUNCTIONS.get(name);
  if (!variadic && !unaryFunction && name !== "known" && name !== "number") {
    const names = ["known", "number", ...UNARY_FUNCTIONS.keys(), ...VARIADIC_FUNCTIONS.keys()];
    throw new UsageError(
      `There is no function ${name}. ${didYouMean(name, names)}The functions are ${names.join(", ")}.`,
    );
  }
  if (variadic ? values.length < 2 : values.length !== 1) {
    throw new UsageError(`${name} takes ${variadic ? "two or more values" : "one value"}.`);
  }
  const [first] = values;
  if (name === "known" && first.kind === "text") return condition(testTexts(first, () => true));
  if (name === "number") return first.kind === "text" ? number(numbersIn(first)) : first;
  const unit = unitOf(...values);
  const numbers = values.map((value) => numbersOf(value, jobs, unit));
  if (unaryFunction) {
    const results = widened(numbers[0]).map((value) => finiteOrUnknown(unaryFunction(value)));
    return number(results, UNIT_PRESERVING_FUNCTIONS.includes(name) ? unit : "number");
  }
  if (variadic)
    return number(
      numbers.reduce((a, b) => calculate(variadic, a, b)),
      unit,
    );
  return condition(compare("==", numbers[0], numbers[0], jobs.count));
}
