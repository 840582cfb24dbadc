import { bisectLeft, bisectRight } from "d3-array";
import type { Clock } from "../../math/calendar";
import { gather } from "../../math/order";
import { capitalised, formatValue } from "../../trace/format";
import { type Feature, isCalendarFeature } from "./features";

/** The quantiles that separate the five grades. */
const GRADES = [0.1, 1 / 3, 2 / 3, 0.9];
const WORDS = {
  length: ["very short", "short", "medium", "long", "very long"],
  number: ["very few", "few", "some", "many", "very many"],
  moment: ["very early", "early", "middling", "late", "very late"],
  amount: ["very low", "low", "medium", "high", "very high"],
};

function wordsFor(feature: Feature): string[] {
  if (isCalendarFeature(feature)) return WORDS.moment;
  if (feature.unit === "duration") return WORDS.length;
  return feature.unit === "count" ? WORDS.number : WORDS.amount;
}

/** As in "One submission, many processors (16–64), long run time (2 h – 9 h)". */
export function describeClusters(features: Feature[], members: Uint32Array[], clock: Clock) {
  const phrases = features.map((feature) => {
    const all = feature.values.toSorted();
    return members.map((items) =>
      phraseOf(feature, gather(feature.values, items).sort(), all, clock),
    );
  });
  return members.map((_, cluster) => capitalised(phrases.map((each) => each[cluster]).join(", ")));
}

/** Grades a cluster's median by its rank among all items. Both arrays ascend. */
function phraseOf(
  feature: Feature,
  inCluster: Float64Array,
  all: Float64Array,
  clock: Clock,
): string {
  const { noun, unit } = feature;
  // Quartiles without interpolation, so that no job is said to have two and a half processors.
  const [low, median, high] = [0.25, 0.5, 0.75].map(
    (share) => inCluster[Math.floor(share * inCluster.length)],
  );
  if (!isCalendarFeature(feature) && low === high) {
    if (low === 0) return `no ${noun}`;
    if (low === 1 && unit === "count") return `one ${noun.replace(/s$/, "")}`;
    if (unit === "count" && noun.endsWith("s")) return `${formatValue(low, unit, clock)} ${noun}`;
  }
  const rank = (bisectLeft(all, median) + bisectRight(all, median)) / 2 / all.length;
  const [from, to] = [low, high].map((value) => formatValue(value, unit, clock));
  const range = from === to ? from : `${from}${/[^\d,.]/.test(from + to) ? " – " : "–"}${to}`;
  return `${wordsFor(feature)[bisectRight(GRADES, rank)]} ${noun} (${range})`;
}
