import { useEffect, useRef } from "react";
import type { Parameters } from "../../contracts/analysis";
import { picksOf } from "../../trace/expression/compose";
import { FigureCard } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { setClause, useRoute } from "../state/route";
import { shownRuns, startRuns, useIsRunning } from "../state/runs";
import { useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";
import { Page, useQuickPredictorsFirst } from "./Page";

const ANALYSIS = "job-forecast";
/** Matches the expression that a click on one job's dot selects. */
const ONE_JOB = /^id\s*==\s*["']?([^"'\s]+)["']?$/;

const jobIn = ({ expression }: { expression: string }) =>
  picksOf(expression)
    .map((pick) => ONE_JOB.exec(pick)?.[1])
    .findLast(Boolean);

export function JobView() {
  const clauses = useRoute((route) => route.clauses);
  const job = clauses.map(jobIn).findLast(Boolean);
  useQuickPredictorsFirst(ANALYSIS, "similar, bayes", { job });
  useRunFor(job);
  const shown = usePresentation(ANALYSIS);

  /** A typed job id replaces the selected job. */
  function onRun(typed: Parameters) {
    if (String(typed.job).trim() === job) return;
    for (const { source } of clauses.filter(jobIn)) setClause(source, "");
  }

  return (
    <Page analysisId={ANALYSIS} shown={shown} prefilled={job ? { job } : undefined} onRun={onRun}>
      <div className="grid">
        <FigureCard figure={shown.figures.density} className="whole roomy" />
      </div>
      <TableCard table={shown.tables.forecasts} />
    </Page>
  );
}

/** Runs again when another job is selected. It tries once, since the run may fail or be cancelled. */
function useRunFor(job: string | undefined): void {
  const trace = useTrace();
  const latest = shownRuns(trace, ANALYSIS)[0]?.parameters;
  const running = useIsRunning(ANALYSIS);
  const tried = useRef<string>(undefined);
  useEffect(() => {
    if (!job || latest?.job === job) tried.current = undefined;
    else if (latest && !running && tried.current !== job) {
      tried.current = job;
      void startRuns(trace.id, ANALYSIS, [{ ...latest, job }], null);
    }
  });
}
