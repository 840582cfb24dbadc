import { counted, inSentence, listed } from "../../trace/format";
import { namedClasses } from "./classes";
import type { ReportScope } from "./scope";
import type { ReportStats } from "./stats";
import { doubtfulSums, unusedColumns } from "./sums";
import { amountBy, byField } from "./usage";

const MAX_NAMED = 5;
const IF_HOURLY = "If it is a rate by the hour, multiply it by runtime / 1h.";

export const firstFew = (names: string[], most = MAX_NAMED) =>
  names.slice(0, most).join(", ") + (names.length > most ? ", …" : "");

function unusedIn({ whole, summed, rules, parameters, by, join, rates }: ReportScope): string[] {
  const named = [by, join?.on, rates?.on, rates && parameters.per, parameters.notices];
  const expressions = rules.map(({ expression }) => expression);
  return unusedColumns(whole, [...summed, ...expressions, ...named.flatMap((each) => each ?? [])]);
}

/** What would make a reader trust a sum too far, or miss one. */
export function sumWarnings(scope: ReportScope, { now }: ReportStats): string[] {
  const { whole, summed, sums, rates, ratesProblem, parameters } = scope;
  const unsummed = parameters.sum
    ? []
    : unusedIn(scope).filter((name) => whole.find(name)?.kind === "number");
  return [
    ...(ratesProblem ? [ratesProblem] : []),
    ...sums
      .filter(({ lacking }) => now[lacking] > 0)
      .map((sum) => {
        const cause = sum === rates?.charge ? whyUncharged(scope) : "";
        return `${sum.label} leaves out ${counted(now[sum.lacking], "job")} that ran in the period, for which it is unknown.${cause}`;
      }),
    ...doubtfulSums(whole, summed).map(
      (name) => `${name} does not grow with a job's time, so it is summed once a job. ${IF_HOURLY}`,
    ),
    ...unsummed.map(
      (name) =>
        `The computed column ${name} is not summed, since it does not grow with a job's time. ${IF_HOURLY} To choose what is summed, fill in Sum (the parameter sum).`,
    ),
  ];
}

/** Names every class that has jobs with no charge. */
function whyUncharged({ jobs, period: { slice }, rates }: ReportScope): string {
  if (!rates) return "";
  const { title, on, charge, unrated } = rates;
  const { lacking } = amountBy(slice, byField(slice, on), charge);
  const { label, names } = namedClasses(jobs, on);
  const missing = names.filter((_, code) => lacking[code] > 0 && unrated.includes(code));
  return missing.length > 0
    ? ` ${title} gives no rate, or more than one, for the ${inSentence(label)} ${firstFew(missing, 10 * MAX_NAMED)}.`
    : "";
}

export function sumNotes(scope: ReportScope): string[] {
  const { sums } = scope;
  const unused = unusedIn(scope);
  return [
    ...sums.map(({ definition }) => `${definition}.`),
    ...(sums.length > 0
      ? [
          "A job's part of a sum is what it added in the period, so none counts twice. A flat fee counts when the job starts.",
        ]
      : []),
    ...(unused.length > 0
      ? [`Computed, but neither summed nor used to break usage down: ${listed.format(unused)}.`]
      : []),
  ];
}
