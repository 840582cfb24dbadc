import { sum } from "d3-array";
import type { Jobs } from "../../trace/jobs";
import type { Colour, Layer } from "../figure";
import { anomalyFlags } from "./anomaly-marks";
import { linearAxis } from "./axes";
import type { Binned } from "./binning";

interface Stack {
  name: string;
  colour: Colour;
  /** Its jobs in each period. */
  values: ArrayLike<number>;
}

/** The axes, bars and brush of a chart of submissions over time. */
export function stackedSubmissions(
  jobs: Jobs,
  { axis, bins, brush, period }: Binned,
  stacks: Stack[],
) {
  const heights = bins.map((_, i) => sum(stacks, ({ values }) => values[i]));
  const bars = stacks.map(({ name, colour, values }): Layer => {
    const marks = bins.map((bin, i) => ({ ...bin, value: values[i] }));
    return { kind: "bars", along: "x", stacked: true, name, colour, marks };
  });
  return {
    tip: "Drag to select",
    x: axis,
    y: linearAxis(`Jobs per ${period}`, "count", heights),
    layers: [...bars, ...anomalyFlags(jobs)],
    brush: { x: brush },
  };
}
