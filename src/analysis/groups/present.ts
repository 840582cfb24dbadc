import { tally } from "../../math/bins";
import type { Presentation, Shown, Viewport } from "../../result/analysis";
import { classesOf, largestFirst } from "./classes";
import type { GroupsParameters } from "./declaration";
import { CLASS_SOURCE, multiples } from "./multiples";

export function present(
  [shown]: Shown<GroupsParameters, null>[],
  viewport: Viewport,
): Presentation {
  const { jobs, selection, parameters } = shown;
  const classes = classesOf(jobs, parameters.by);
  const { codes, texts } = classes.column;
  const order = largestFirst(tally(codes, texts.length, selection.ignoring(CLASS_SOURCE)));
  const shift = jobs.find("shift");
  const shifts = shift?.kind === "number" && shift.within === classes.by ? shift.values : undefined;
  return {
    stats: [],
    tables: [],
    notes: shown.result.notes,
    ...multiples({ jobs, selection, classes, shifts }, order, viewport),
  };
}
