import { mean } from "d3-array";
import type { BackTest } from "../../../engines/series/back-test";
import { coverageWarning } from "../../../figures/findings";
import { columnsOf, type Table } from "../../../figures/table";
import type { Clock } from "../../../math/calendar";
import { formatDuration, formatValue, inSentence } from "../../../trace/format";

/** A method that wins in a smaller share of the test period's parts may only be lucky. */
const MIN_WIN_SHARE = 0.8;
/** A smaller reduction in error is no reason to prefer a model to a simple method. */
const MIN_GAIN = 0.02;

/** A method with its back-test. */
export interface TestedMethod extends BackTest {
  id: string;
  name: string;
  colour: number;
  form?: string;
  isSimple?: boolean;
}

const meanOverLeads = ({ leads }: TestedMethod, score: keyof TestedMethod["leads"][0]) =>
  mean(leads, (lead) => lead[score]) ?? NaN;

export const rmseOf = (method: TestedMethod) => Math.sqrt(meanOverLeads(method, "squared"));

export function scoresOf(method: TestedMethod, all: TestedMethod[]) {
  const [rmse, last] = [method, all.find(({ id }) => id === "last") ?? method].map(rmseOf);
  return {
    rmse,
    rmseNext: Math.sqrt(method.leads[0].squared),
    mae: meanOverLeads(method, "absolute"),
    // Where the last value is exact, there is no error to remove.
    skill: last > 0 ? 1 - (rmse / last) ** 2 : rmse > 0 ? null : 0,
    coverage90: meanOverLeads(method, "coverage"),
    width: meanOverLeads(method, "width"),
  };
}

export function scoresTable(ranked: TestedMethod[], clock: Clock): Table {
  return {
    id: "scores",
    title: "Methods",
    hint: "Back-test scores over all lead times, best first. Skill is the relative reduction in squared error from repeating the last value",
    tip: "Click a row to draw it",
    clock,
    columns: columnsOf({
      method: ["Method", "text"],
      form: ["Fitted model", "text"],
      rmse: ["RMSE", "number"],
      rmseNext: ["RMSE, one step", "number"],
      mae: ["Mean absolute error", "number"],
      skill: ["Skill", "number"],
      coverage90: ["Within the 90% interval", "share"],
      width: ["Mean interval width", "number"],
    }),
    rows: ranked.map((method) => ({
      method: method.name,
      form: method.form ?? null,
      ...scoresOf(method, ranked),
    })),
    colours: ranked.map(({ colour }) => colour),
  };
}

/** Which method to use, and how far to trust it. */
export function verdictOn(ranked: TestedMethod[], step: number, clock: Clock): string[] {
  const [best] = ranked;
  const simple = ranked.find(({ isSimple }) => isSimple) ?? best;
  if (rmseOf(simple) === 0)
    return [`${simple.name} is exact throughout the test, so no model is needed.`];
  const share = (value: number) => formatValue(value, "share", clock);
  const gain = 1 - rmseOf(best) / rmseOf(simple);
  const { length } = best.stretches;
  const wins = best.stretches.filter((error, i) => error < simple.stretches[i]).length;
  const coverage = meanOverLeads(best, "coverage");
  const baseline = `“${inSentence(simple.name)}”`;
  const margin = `${share(gain)} below that of ${baseline}, and lower in ${wins} of ${length} parts of the test period`;
  const verdict = [
    best === simple
      ? `The simple method wins: no model beats ${baseline} up to ${formatDuration(best.leads.length * step)} ahead.`
      : gain < MIN_GAIN || wins < MIN_WIN_SHARE * length
        ? `No model clearly beats the simple method. ${best.name} comes first, with an error ${margin}.`
        : `${best.name} forecasts best. Its error is ${margin}.`,
    `Its 90% interval held ${share(coverage)} of the actual values${coverageWarning(coverage, 0.9)}.`,
  ];
  const [ar, network] = ["ar", "network"].map((wanted) =>
    ranked.findIndex(({ id }) => id === wanted),
  );
  return network > ar ? [...verdict, "Plain autoregression beats the recurrent network."] : verdict;
}
