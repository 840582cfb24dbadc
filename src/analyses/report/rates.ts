import type { Input } from "../../contracts/analysis";
import { cached } from "../../math/cache";
import { InputError } from "../../trace/errors";
import { FIELDS } from "../../trace/fields";
import { inSentence, listed } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { resourceOf } from "../../trace/resources";
import type { Sum } from "./amounts";
import { isPrice, type ReportParameters, type TableRole } from "./declaration";
import { type Join, joinTable, titleOf } from "./side-table";
import type { Slice } from "./slice";
import { keysFor, namesInSum, sumOfColumn } from "./sums";

// A charge from a table of rates, such as a price for each partition.

/** In a table that is given as one of rates, these words too mark a column of prices. */
const LIKE_A_PRICE = /cost|charge|hour|billing/i;
/** What a price is for, by the words in its heading. */
const PRICED: [RegExp, string][] = [
  [/gpu/i, "gpuHours"],
  [/node/i, "nodeHours"],
  [/mem|gi?b/i, "memoryHours"],
  [/core|cpu|processor/i, "coreHours"],
  [/billing/i, "billing"],
];

export interface Rates {
  title: string;
  /** The log's field that the rates depend on. */
  on: string;
  charge: Sum;
  /** The codes of the values of `on` that lack a rate. The last stands for no value. */
  unrated: Int32Array;
  /** A heading does not say what its price is for. */
  hasPlainRate: boolean;
}

const isNumeric = (table: Jobs, name: string) => table.find(name)?.kind === "number";

/** Whether a side table has a column that is headed as a price. */
const holdsRates = ({ jobs: table }: Input) =>
  table.names().some((name) => isPrice(table.label(name)) && isNumeric(table, name));

function priceColumns(input: Input): string[] {
  const { jobs: table, name: role } = input;
  const names = table.names();
  const isHeaded = (name: string) =>
    isPrice(table.label(name)) ||
    (role === "rates" && LIKE_A_PRICE.test(table.label(name)) && isNumeric(table, name));
  const headed = names.filter(isHeaded);
  const prices = headed.length === 0 && names.length === 2 ? names.slice(1) : headed;
  if (prices.length === 0)
    throw new InputError(
      `${titleOf(input)} has no column of rates. Head one "price", or "price per GPU-hour" and the like.`,
    );
  const wordy = prices.find((name) => !isNumeric(table, name));
  if (wordy)
    throw new InputError(
      `${table.label(wordy)} in ${titleOf(input)} does not hold plain numbers. Write each rate as in 0.05, with no currency.`,
    );
  return prices;
}

/** Each job's charge is the sum, over the table's columns of prices, of its rate times what it used. */
function ratesFrom(
  jobs: Jobs,
  input: Input,
  { per, sum, by, on: given, key }: ReportParameters,
  others: Sum[],
): Rates {
  const { jobs: table } = input;
  const title = titleOf(input);
  // The switch of resource plays no part, since it must not change a bill.
  const unnamed = per ?? namesInSum(sum)[0] ?? resourceOf(jobs).hours;
  const [heading] = table.names();
  const headed = Object.keys(FIELDS).find(
    (name) => name.toLowerCase() === heading.replaceAll("_", "").toLowerCase(),
  );
  const field = given ?? (headed && jobs.texts(headed).texts.length > 0 ? headed : undefined);
  const terms = priceColumns(input).map((column) => {
    const join = joinTable(jobs, input, { by, on: field, key, regroup: column });
    if (!join)
      throw new InputError(
        `Nothing shows what the rates of ${title} depend on. Head its first column with a field of the log, such as partition, qos or account.`,
      );
    const [, named] = PRICED.find(([words]) => words.test(table.label(column))) ?? [];
    const priced = named ?? unnamed;
    const rates = Float64Array.from(join.groupOf, (group) => Number(join.groups[group] ?? NaN));
    return { column, on: join.on, priced, rates, isPlain: !named };
  });
  const twice = terms.filter((term) => terms.some((b) => b !== term && b.priced === term.priced));
  if (twice.length > 0)
    throw new InputError(
      `${listed.format(twice.map(({ column }) => table.label(column)))} in ${title} are prices of the same thing. Keep one, or say in each heading what it is for, as in "price per GPU-hour".`,
    );
  const amounts = terms.map(({ priced }) => inSentence(sumOfColumn(jobs, priced).label));
  const products = terms.map(({ column }, i) => `${amounts[i]} × "${table.label(column)}"`);
  const [{ on }] = terms;
  const charge: Sum = {
    ...keysFor("charge", others),
    label: amounts.length > 1 ? "Charge" : `Charge for ${amounts[0]}`,
    noun: "charge",
    unit: "number",
    partsIn: (slice) => chargesIn(slice, terms),
    definition: `The charge is ${products.join(" + ")}, at the rates that ${title} gives for each ${inSentence(jobs.label(on))}`,
  };
  const unrated = Int32Array.from(terms[0].rates.keys()).filter((code) =>
    terms.some(({ rates }) => Number.isNaN(rates[code])),
  );
  return { title, on, charge, unrated, hasPlainRate: terms.some(({ isPlain }) => isPlain) };
}

/** The rates of their own table, or else those of the side table, whose faults only warn. */
export function ratesFor(
  jobs: Jobs,
  { table, rates }: Partial<Record<TableRole, Input>>,
  join: Join | undefined,
  parameters: ReportParameters,
  sums: Sum[],
): { rates?: Rates; ratesProblem?: string } {
  if (rates)
    return {
      rates: ratesFrom(jobs, rates, { ...parameters, on: undefined, key: undefined }, sums),
    };
  if (!(table && join && holdsRates(table))) return {};
  try {
    return { rates: ratesFrom(jobs, table, { ...parameters, on: join.on, key: join.key }, sums) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ratesProblem: `There is no charge. ${error.message}` };
  }
}

/** `rates` has one for each value of `on`, and a last one for the jobs with none. */
const chargesIn = cached(
  (slice: Slice, terms: { on: string; priced: string; rates: Float64Array }[]) => {
    const { jobs, rows } = slice;
    const charges = new Float64Array(rows.length);
    const hasAnyRate = terms[0].rates.map((_, code) =>
      Number(terms.some(({ rates }) => !Number.isNaN(rates[code]))),
    );
    for (const { on, priced, rates } of terms) {
      const amounts = sumOfColumn(jobs, priced).partsIn(slice);
      const { codes } = jobs.texts(on);
      for (let i = 0; i < rows.length; i++) {
        const code = codes[rows[i]] < 0 ? rates.length - 1 : codes[rows[i]];
        const amount = amounts[i];
        // A partition with a price for cores alone charges for no GPUs that a job is not known to hold.
        const isMoot = Number.isNaN(amount) && Number.isNaN(rates[code]) && hasAnyRate[code];
        if (amount !== 0 && !isMoot) charges[i] += amount * rates[code];
      }
    }
    return charges;
  },
);
