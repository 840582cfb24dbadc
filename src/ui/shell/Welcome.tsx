import { lazy, Suspense } from "react";
import { useHistory } from "../state/history";
import { openSources } from "../state/opening";
import { useWork } from "../state/traces";
import { chooseFiles } from "./FileInput";
import { HistoryButtons } from "./HistoryButtons";

const ProjectButtons = lazy(() => import("./ProjectButtons"));

const USES = {
  Explore: "Brush any chart and all the others follow, down to single jobs.",
  "Find patterns": "Compare users, spot shifts in run time, and cluster bursts of submissions.",
  "Forecast and replay": "Score run-time predictors, and replay the jobs under FCFS or EASY.",
  Export: "Set any chart for a paper, with its caption and data, and make it again later.",
};

export function Welcome() {
  const hasWork = useWork(({ missing }) => missing.length > 0);
  const hasHistory = useHistory(({ undo, redo }) => undo.length + redo.length > 0);
  return (
    <>
      {(hasWork || hasHistory) && (
        <div className="corner row">
          <HistoryButtons />
          <Suspense>
            <ProjectButtons />
          </Suspense>
        </div>
      )}
      <main className="welcome">
        <h1>Queuelore</h1>
        <p className="lead">
          See what is in a cluster's job trace, and what another scheduler would have made of it.
        </p>
        <div className="drop-hint">
          <h2>Drop a trace anywhere on this page</h2>
          <p>
            It reads the Standard Workload Format (SWF), plain or gzipped, as the Parallel Workloads
            Archive publishes it. Your files stay on this machine: nothing is uploaded.
          </p>
          <div className="row">
            <button type="button" className="button primary" onClick={chooseFiles}>
              Open a trace or project
            </button>
            <button type="button" className="button" onClick={() => openSources(["sample"])}>
              Try a synthetic sample
            </button>
          </div>
        </div>
        <dl className="uses">
          {Object.entries(USES).map(([name, text]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </main>
    </>
  );
}
