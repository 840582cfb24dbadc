import type { Analysis, Stat } from "../../result/analysis";

/** An analysis's declared values, for the selected jobs if there are `chosen` ones. Unknown ones are left out. */
export function statsOf(
  values: Analysis["values"],
  all: Record<string, number>,
  chosen?: Record<string, number>,
): Stat[] {
  return Object.entries(values)
    .filter(([name]) => !Number.isNaN(all[name]))
    .map(([name, measure]) => ({
      ...measure,
      value: (chosen ?? all)[name],
      all: chosen && all[name],
    }));
}
