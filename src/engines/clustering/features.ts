import { deviation, extent, mean } from "d3-array";
import { gather } from "../../math/order";
import { totals } from "../../math/statistics";
import type { Unit } from "../../trace/columns";
import { InputError, UsageError } from "../../trace/errors";
import { inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";

const DEFAULT_FEATURES = 3;
const MOST_FEATURES = 8;
/** Items that lack a feature are left out, so a default feature must be known for most of them. */
const LEAST_KNOWN_SHARE = 0.75;

/** One number for each window, job or user. */
export interface Feature {
  key: string;
  label: string;
  /** What a description calls it. */
  noun: string;
  unit: Unit;
  values: Float64Array;
}

export function fieldFeature(jobs: Jobs, key: string): Feature {
  const label = jobs.label(key);
  if (jobs.find(key)?.kind === "text")
    throw new InputError(`${key} holds text. Choose numeric features, such as runtime.`);
  return { key, label, noun: inSentence(label), unit: jobs.unit(key), values: jobs.numbers(key) };
}

/** The named features or, if none are named, the first usable defaults. */
export function chosenFeatures(
  names: string[] | undefined,
  defaults: string[],
  featureOf: (name: string) => Feature,
): Feature[] {
  if (names && names.length > MOST_FEATURES)
    throw new UsageError(`Choose at most ${MOST_FEATURES} features, and not ${names.length}.`);
  const features = (names ?? defaults).map(featureOf);
  const known = ({ values }: Feature) => totals(values).count / values.length;
  if (names) {
    const absent = features.find((feature) => known(feature) === 0);
    if (!absent) return features;
    throw new InputError(
      `No job has a value for ${absent.key}. Choose other features, or load a log that records it.`,
    );
  }
  const common = features.filter((feature) => known(feature) >= LEAST_KNOWN_SHARE);
  const usable = [common.filter(varies), common, features.filter(known)].find(
    ({ length }) => length > 0,
  );
  if (usable) return usable.slice(0, DEFAULT_FEATURES);
  throw new InputError(`No job has a value for any of ${defaults.join(", ")}. Choose features.`);
}

function varies({ values }: Feature): boolean {
  const [least, most] = extent(values);
  return least !== most;
}

export function featuresAt(features: Feature[], items: Uint32Array): Feature[] {
  return features.map((feature) => ({ ...feature, values: gather(feature.values, items) }));
}

/** Dates, hours and weekdays have no natural zero, so ratios and logarithms do not apply. */
export function isCalendarFeature({ key, unit }: Feature): boolean {
  return unit === "time" || unit === "weekday" || key === "hour";
}

export function scaled(feature: Feature, scale: "log" | "standard" | "none"): Float64Array {
  if (scale === "none") return feature.values;
  const values =
    scale === "log" && !isCalendarFeature(feature)
      ? feature.values.map((value) => Math.sign(value) * Math.log1p(Math.abs(value)))
      : feature.values;
  const centre = mean(values) ?? 0;
  // The population's deviation, as scikit-learn's StandardScaler has it.
  const spread = (deviation(values) ?? 0) * Math.sqrt(1 - 1 / values.length) || 1;
  return values.map((value) => (value - centre) / spread);
}
