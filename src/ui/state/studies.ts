import type { Analysis } from "../../result/analysis";
import { traces } from "../../workers/client";
import { notify } from "./notices";
import { studyAt, useRoute, viewFor } from "./route";
import { asInputs, candidatesFor, inputsFor, viewsFor } from "./run-inputs";
import { runAgain } from "./runs";
import { type OpenTrace, traceById, updateTrace, useWork } from "./traces";
import { changeView } from "./views";

/** Runs a study again on these series. */
export function runOnSeries(trace: OpenTrace, study: Analysis, series: OpenTrace[]): void {
  changeView(trace.id, study.id, { inputs: asInputs(study, series) });
  void runAgain(trace, study.id);
}

/** Series that are opened over a study join it, and do not take its place. False if these cannot. */
export function joinToStudy(ids: string[]): boolean {
  const { open, activeId } = useWork.getState();
  const trace = traceById(activeId ?? "");
  const study = trace && studyAt(viewFor(trace.info.kind, useRoute.getState().view));
  if (!study) return false;
  const candidates = candidatesFor(study, trace.id, open);
  if (ids.length === 0 || !ids.every((id) => candidates.some((each) => each.id === id)))
    return false;
  const wanted = [...inputsFor(trace.id, study.id).map(({ source }) => source), ...ids];
  runOnSeries(
    trace,
    study,
    candidates.filter(({ id }) => wanted.includes(id)),
  );
  return true;
}

/** A run cannot outlast a series that it used. Its study runs again, as it was set, when it is next shown. */
export function shelveRunsOn(source: string): void {
  for (const { id, runs } of useWork.getState().open) {
    for (const run of runs.filter(({ inputs }) =>
      inputs?.some((input) => input.source === source),
    )) {
      const shelve = (state: Partial<OpenTrace>) =>
        updateTrace(id, ({ views, attempts: { [run.analysis]: _, ...attempts } }) => ({
          ...state,
          attempts,
          views: { ...views, ...viewsFor([run]) },
        }));
      traces.removeRun(id, run.label).then(shelve, (error) => traceById(id) && notify(error));
    }
  }
}
