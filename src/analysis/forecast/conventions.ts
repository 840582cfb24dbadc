import { listed } from "../../result/format";
import { partsOf } from "../../result/grouping-names";
import type { Jobs } from "../../trace/jobs";
import { usableParts } from "./predictors/class-ladder";
import { scoredJobs } from "./scored";

/** What holds for every predictor's forecasts of these jobs. */
export function conventions(jobs: Jobs, classes: string): string[] {
  const usable = usableParts(jobs, classes);
  const dropped = partsOf(classes).filter((part) => part !== "" && !usable.includes(part));
  const remains = usable.length > 0 ? `go by ${listed.format(usable)}` : "are one, of all jobs";
  return [
    ...scoredJobs(jobs).notes,
    ...(dropped.length > 0
      ? [`No job has a value for ${listed.format(dropped)}, so a predictor's classes ${remains}.`]
      : []),
    "A forecast uses only what was known when its job was submitted, and is capped at the request.",
    "Accuracy is the mean of min(forecast, actual) / max(forecast, actual). An interval's width is its upper end over its lower.",
  ];
}
