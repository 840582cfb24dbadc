import type { Stretch } from "../../math/stretches";
import { matching } from "../../trace/expression/evaluate";
import { momentsIn } from "../../trace/expression/moments";
import { counted, formatNumber, formatValue, inSentence, shortened } from "../../trace/format";
import { hasHours, type Jobs } from "../../trace/jobs";
import { toTheMinute } from "../../trace/period";
import type { Resource } from "../../trace/resources";
import { hoursAmount } from "./amounts";
import { ratio } from "./measures";
import type { ReportPeriod, ReportScope } from "./scope";
import { type Slice, sliceOf } from "./slice";
import { asOneClass, totalBy } from "./usage";

/** The hours of a period that the rules remove, and their share of all in it. */
export function removedIn({ whole, jobs }: ReportScope, period: ReportPeriod, resource: Resource) {
  const hoursIn = (slice: Slice) => totalBy(slice, asOneClass(slice), hoursAmount(resource))[0];
  const kept = hoursIn(period.slice);
  const all = whole === jobs ? kept : hoursIn(sliceOf(whole, period.slice.from, period.slice.to));
  const share = hasHours(whole, resource) ? ratio(all - kept, all) || 0 : NaN;
  return { hours: all - kept, all, share };
}

export function describeRemoval(scope: ReportScope): string {
  const { rules, period, before, whole, jobs, resource } = scope;
  const hours = inSentence(resource.hoursLabel);
  if (rules.length === 0)
    return `No rules are in force, so no ${hours} ${whole.slice ? "of the slice " : ""}are removed.`;
  const now = removedIn(scope, period, resource);
  const names = `Rules: ${rules.map(({ name }) => shortened(name, 120)).join("; ")}.`;
  if (Number.isNaN(now.share))
    return `${names} They remove ${counted(whole.count - jobs.count, "job")} of the log, which has no ${hours}.`;
  const written = (share: number) =>
    share > 0 && share < 0.0005 ? "under 0.1%" : formatValue(share, "share", jobs.clock);
  const earlier = before
    ? `, and ${written(removedIn(scope, before, resource).share)} of those in ${before.name}`
    : "";
  return `${names} They remove ${written(now.share)} of the period's ${hours} (${formatNumber(now.hours)} of ${formatNumber(now.all)})${earlier}.`;
}

/** A warning for each rule whose dates all lie before the period, or all after it. */
export function staleRules({ rules, whole, period, before }: ReportScope): string[] {
  const { clock } = whole;
  return rules.flatMap(({ name, expression }) => {
    const moments = momentsIn(expression, (field) => whole.unit(field) === "time", clock);
    const [first, last] = [Math.min(...moments), Math.max(...moments)];
    if (moments.length === 0 || (last > period.from && first < period.to)) return [];
    const { submitted, removed } = effectIn(period, expression, whole);
    // "From 1 April on" fits the quarter that begins then.
    const isOnAnEdge = first === last && (first === period.from || first === period.to);
    if (isOnAnEdge && removed === 0) return [];
    const earlier = before && effectIn(before, expression, whole).removed;
    const advice = earlier
      ? `, and ${formatNumber(earlier)} from ${before.name}, on which the changes are based. Check that you still want it.`
      : ". Change the rule, or switch it off.";
    const dates = [...new Set([first, last])].map((time) => toTheMinute(time, clock));
    return `The rule "${name}" is tied to dates ${last <= period.from ? "before" : "after"} this period (${dates.join(" – ")}). It removes ${removed === 0 ? "none" : formatNumber(removed)} of the ${counted(submitted, "job")} submitted in it${advice}`;
  });
}

function effectIn({ from, to }: Stretch, expression: string, whole: Jobs) {
  const kept = matching(expression, whole);
  const submit = whole.numbers("submit");
  const effect = { submitted: 0, removed: 0 };
  for (let job = 0; job < whole.count; job++) {
    if (submit[job] < from || submit[job] >= to) continue;
    effect.submitted++;
    effect.removed += 1 - kept[job];
  }
  return effect;
}
