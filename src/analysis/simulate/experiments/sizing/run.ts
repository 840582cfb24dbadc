import { sort } from "d3-array";
import type { Result, RunContext } from "../../../../result/analysis";
import {
  counted,
  formatDuration,
  formatNumber,
  formatValue,
  inSentence,
} from "../../../../result/format";
import { columnsOf } from "../../../../result/table";
import type { Jobs } from "../../../../trace/jobs";
import { partsOf, shortfallOf, wantedOf } from "../../../experiments/parts";
import { findingsTable } from "../../../findings";
import type { Metrics } from "../../schedule";
import { METRIC_COLUMNS, METRICS } from "../../values";
import { contendersIn } from "../contenders";
import { groundOf, scoredReplay, type Trials } from "../trials";
import type { SizingParameters } from "./declaration";

/** One policy's answer, and all the machines that were tried, from the smallest. */
export interface Search {
  enough: Metrics;
  tried: Metrics[];
}

export const parts = (_: Jobs, parameters: SizingParameters) =>
  wantedOf(contendersIn(parameters.policies, parameters).length, parameters.only);

export function run(
  jobs: Jobs,
  parameters: SizingParameters,
  context: RunContext<Trials<Search>>,
): Result<Trials<Search>> {
  const { clock } = jobs;
  const { metric, target } = parameters;
  const { processors: today, widest, machineNote, notes } = groundOf(jobs, parameters);
  const contenders = contendersIn(parameters.policies, { ...parameters, widest });
  const trials = partsOf(parts(jobs, parameters), context, (part, onProgress): Search => {
    const tried: Metrics[] = [];
    const expected = 3 + Math.log2(today);
    const processors = leastThat(widest, today, (size) => {
      const report = (share: number) => onProgress(Math.min(1, (tried.length + share) / expected));
      tried.push(scoredReplay(jobs, contenders[part].with({ processors: size }), report));
      return !(tried[tried.length - 1][metric] >= target);
    });
    const [enough] = tried.filter((each) => each.processors === processors);
    return { enough, tried: sort(tried, (each) => each.processors) };
  });

  const answers = contenders.flatMap(({ name, colour }, part) => {
    const enough = trials[part]?.enough;
    return enough ? { name, colour, enough } : [];
  });
  const needs = answers.map(({ name, enough: { processors } }) => {
    const change = processors / today - 1;
    const beside =
      change === 0
        ? "as today"
        : `${formatValue(Math.abs(change), "share", clock)} ${change > 0 ? "more" : "fewer"} than today`;
    return `${counted(processors, "processor")} under ${name} (${beside})`;
  });
  const findings = [
    `To keep the ${inSentence(METRICS[metric].label)} under ${formatDuration(target)}, it takes ${needs.join("; ")}.`,
    answers.some(({ enough }) => enough.processors === widest)
      ? `No machine smaller than the widest job, ${formatNumber(widest)}, was tried.`
      : "One processor fewer misses the target.",
    "Waits do not fall evenly as a machine grows, so leave a margin.",
    ...shortfallOf(trials, contenders.length),
  ];
  return {
    values: { processors: trials[0]?.enough.processors ?? NaN, today },
    tables: [
      findingsTable(clock, { Size: findings }),
      {
        id: "machines",
        title: "On those machines",
        clock,
        columns: [...columnsOf({ policy: ["Policy", "text"] }), ...METRIC_COLUMNS],
        rows: answers.map(({ name, enough }) => ({ policy: name, ...enough })),
        colours: answers.map(({ colour }) => colour),
      },
    ],
    columns: {},
    notes: [machineNote, "Every machine gets the same jobs, at the same times.", ...notes],
    model: trials,
  };
}

/** A size from `least` up that is enough while the one before is not: doubles from `first`, and then bisects. */
function leastThat(least: number, first: number, isEnough: (size: number) => boolean): number {
  let [short, enough] = [least - 1, first];
  while (!isEnough(enough)) [short, enough] = [enough, 2 * enough];
  while (enough - short > 1) {
    const middle = Math.floor((short + enough) / 2);
    if (isEnough(middle)) enough = middle;
    else short = middle;
  }
  return enough;
}
