/** In order of preference. */
export const JOB_DEFAULTS = ["runtime", "processors", "wait", "requestedTime", "memory", "gpus"];
export const USER_DEFAULTS = ["jobCount", "runtime", "processors", "activeDays"];

/** The features that a user has and a job has not, with their labels. */
export const USER_TOTALS = {
  jobCount: "Jobs submitted",
  totalCoreHours: "Total core-hours",
  activeDays: "Active days",
};

/** The names in a `features` parameter, or undefined if it has none. */
export function featuresIn(features: string | undefined): string[] | undefined {
  const names = features?.match(/[^\s,;]+/g);
  return names ? [...new Set(names)] : undefined;
}
