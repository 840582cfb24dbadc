import { comparedHistograms } from "../../../figures/charts/histogram";
import { subsetsWithin } from "../../../figures/charts/subsets";
import type { Figure } from "../../../figures/figure";
import { type Deferrable, deferredIfSelected, type Viewport } from "../../../figures/presentation";
import type { Table } from "../../../figures/table";
import { inSentence } from "../../../trace/format";
import { columnIn, subsetsBy } from "./colouring";
import type { ComparedSchedule } from "./compared";
import { ganttFigure } from "./gantt";
import { keptProcessorsFigures, queueFigure, type TimeFrame, utilisationFigure } from "./over-time";
import {
  explainWait,
  explanationMarkers,
  explanationSubsets,
  explanationTables,
} from "./wait-explanation";

export type SimulatePage = (
  all: ComparedSchedule[],
  frame: TimeFrame,
  viewport: Viewport,
) => {
  /** The figures in `overTime` share one zoom. */
  figures: { overTime?: Deferrable<Figure[]>; others: Figure[] };
  tables?: Partial<Record<"why" | "whyJobs" | "whyReasons" | "gains" | "gainsByUser", Table>> & {
    classes?: Table[];
  };
  span?: [number, number];
};

/** The schedules over time and, if one job is selected, why it waited. */
export const schedulesPage: SimulatePage = (all, frame, viewport) => {
  const explanations = all.flatMap((each) => explainWait(each) ?? []);
  // To explain one job's wait, the charts must show all jobs and not just the selected one.
  const plotted =
    explanations.length > 0 ? all.map((each) => ({ ...each, selected: undefined })) : all;
  const colour = viewport.options?.colour ?? "";
  const peers = [...new Set(all.flatMap((each) => columnIn(each, colour) ?? []))];

  function ganttOf(compared: ComparedSchedule): Figure[] {
    const id = `gantt-${compared.name}`;
    if (viewport.only && viewport.only.figure !== id) return [];
    const explanation = explainWait(compared);
    const column = columnIn(compared, colour);
    const subsets = explanation
      ? explanationSubsets(explanation)
      : column
        ? subsetsBy(compared, column, peers)
        : subsetsWithin(compared.selected);
    const figure = ganttFigure(compared, { ...frame, id }, subsets, viewport);
    if (explanation)
      return [
        { ...figure, layers: [...figure.layers, ...explanationMarkers(explanation, frame.x)] },
      ];
    if (!column) return [figure];
    const label = inSentence(compared.jobs.label(column).replace(/ \(\w+\)$/, ""));
    return [{ ...figure, hint: `${figure.hint}. Colours show ${label}`, uses: [column] }];
  }

  const waits = all.flatMap(({ jobs, run, waitField }) =>
    waitField ? { jobs, selection: run.selection, field: waitField } : [],
  );
  const moments = explanations.flatMap(({ compared: { schedule }, job }) => [
    schedule.submit[job],
    schedule.end[job],
  ]);
  const [from, to] = [Math.min(...moments), Math.max(...moments)];
  return {
    tables: explanations.length > 0 ? explanationTables(explanations) : {},
    span: explanations.length > 0 ? [from - (to - from) / 10, to + (to - from) / 10] : undefined,
    figures: {
      overTime: deferredIfSelected(all[0].run.selection, () => [
        utilisationFigure(plotted, frame, viewport),
        queueFigure(plotted, frame, viewport),
        ...keptProcessorsFigures(all, frame, viewport),
        ...all.flatMap(ganttOf),
      ]),
      others: comparedHistograms(waits),
    },
  };
};
