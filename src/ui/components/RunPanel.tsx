import { type ReactNode, useContext, useState } from "react";
import type { Analysis, Parameters } from "../../contracts/analysis";
import { describeParameters } from "../../contracts/parameters";
import { analysisById } from "../../project/catalogue";
import type { RunState } from "../../project/state";
import { currentDocument, useDocument } from "../state/history";
import { resourceIn } from "../state/resource";
import { hasStaleInput } from "../state/run-inputs";
import { removeRun, shownRuns, startRuns, useIsRunning } from "../state/runs";
import { useTrace, useWork, waitingRuns } from "../state/traces";
import { LogChoices } from "./LogChoices";
import { PreliminaryContext } from "./Preliminary";
import { RunForm } from "./RunForm";
import { Swatch } from "./Swatch";
import { WaitingRuns } from "./WaitingRuns";

/** An analysis's question, its form, and the state and conventions of its runs. */
export function RunPanel({ analysisId, form }: { analysisId: string; form?: ReactNode }) {
  const trace = useTrace();
  const analysis = analysisById(analysisId);
  const runs = shownRuns(trace, analysisId);
  const running = useIsRunning(analysisId);
  const waiting = waitingRuns(trace, analysisId);
  const preliminary = useContext(PreliminaryContext);
  const failure = trace.attempts[analysisId];
  const compared = analysis.keeps === "compared";
  const [copied, setCopied] = useState<Parameters>();
  // So that a setting of the cluster's own scheduler is one field away.
  const firstChoice =
    analysisId === "simulate" && (trace.hasNodes || trace.cluster)
      ? { policy: "slurm" }
      : undefined;
  const notes = [...new Set(runs.flatMap((run) => run.notes))];
  const notePrefix = (note: string) => {
    const runsWithNote = runs.filter((run) => run.notes.includes(note));
    return runsWithNote.length < runs.length
      ? `${runsWithNote.map(({ label }) => label).join(", ")}: `
      : "";
  };
  return (
    <section className="card run-panel stack" aria-label={`${analysis.title} settings`}>
      <div className="row question">
        <h2>{analysis.question}</h2>
        <div>
          {form ?? (
            <RunForm
              key={JSON.stringify(copied ?? firstChoice)}
              analysis={analysis}
              initial={
                compared ? (copied ?? firstChoice) : (runs.at(0) ?? waiting.at(-1))?.parameters
              }
            />
          )}
        </div>
      </div>
      {"names" in analysis.parameters.shape && <LogChoices analysisId={analysisId} />}
      {failure && (
        <p className="warning" role="alert">
          {failure}
        </p>
      )}
      {!preliminary && <OutOfDate analysisId={analysisId} />}
      <WaitingRuns runs={waiting} />
      {runs.length + waiting.length === 0 && !failure && !preliminary && (
        <p className="quiet">{running ? "Working…" : "There is no result yet."}</p>
      )}
      {runs.length > 0 && (
        <div className="row runs">
          {compared &&
            runs.map((run) => (
              <RunChip
                key={run.label}
                analysis={analysis}
                run={run}
                onCopy={form ? undefined : () => setCopied(run.parameters)}
              />
            ))}
          <details>
            <summary>Conventions{trace.info.kind === "jobs" && " and jobs left out"}</summary>
            <ul>
              {notes.map((note) => (
                <li key={note}>
                  {notePrefix(note)}
                  {note}
                </li>
              ))}
            </ul>
          </details>
        </div>
      )}
    </section>
  );
}

export function OutOfDate({ analysisId }: { analysisId: string }) {
  const trace = useTrace();
  const running = useIsRunning(analysisId);
  const open = useWork((work) => work.open);
  const tables = useDocument((document) => document.tables);
  const modules = useDocument((document) => document.modules);
  // The Anomalies page names its classes itself, and each sentence names the figure that it gives.
  const hasOtherResource = ({ parameters }: RunState) =>
    analysisId !== "anomalies" &&
    (resourceIn(analysisId, parameters) ?? trace.resource) !== trace.resource;
  const stale = shownRuns(trace, analysisId).filter(
    (run) =>
      run.outOfDate ||
      hasStaleInput(run, trace.id, open, { ...currentDocument(), tables, modules }) ||
      hasOtherResource(run),
  );
  const cause = stale.some(({ outOfDate }) => outOfDate)
    ? "under other rules"
    : stale.some(hasOtherResource)
      ? "for another resource"
      : stale.some(({ parameters }) => parameters.code)
        ? "with other code or inputs"
        : "under other inputs";
  if (stale.length === 0) return null;
  const rerunStale = () =>
    startRuns(
      trace.id,
      analysisId,
      stale.map((run) => run.parameters),
    );
  return (
    <p className="warning" role="status">
      Out of date: {stale.map(({ label }) => label).join(", ")} ran {cause}.{" "}
      <button type="button" className="button" disabled={running} onClick={rerunStale}>
        Run again
      </button>
    </p>
  );
}

function RunChip({
  analysis,
  run,
  onCopy,
}: {
  analysis: Analysis;
  run: RunState;
  onCopy?: () => void;
}) {
  const { id } = useTrace();
  const { label, parameters, colour, pinned } = run;
  const changes = describeParameters(analysis, parameters, true);
  const text = [label, ...changes].join(", ");
  const name = (
    <>
      <Swatch colour={colour} />
      {text}
    </>
  );
  return (
    <span className="chip run">
      {onCopy ? (
        <button
          type="button"
          className="copy"
          title={`${text}. Click to copy it to the form`}
          onClick={onCopy}
        >
          {name}
        </button>
      ) : (
        <span>{name}</span>
      )}
      <button
        type="button"
        aria-label={`Remove the run ${label}`}
        title={pinned ? "A rule uses this run" : undefined}
        disabled={pinned}
        onClick={() => removeRun(id, run)}
      >
        ×
      </button>
    </span>
  );
}
