import { lazy, Suspense } from "react";
import { ExportCommands } from "../import/ExportCommands";
import { useHistory } from "../state/history";
import { openSample } from "../state/opening";
import { useWork } from "../state/traces";
import { chooseFiles, chooseFolder } from "./FileInput";
import { HistoryButtons } from "./HistoryButtons";

const ProjectButtons = lazy(() => import("./ProjectButtons"));

const USES = {
  Explore: "Brush any chart and all the others follow, down to single jobs.",
  "Find patterns": "Compare users, spot shifts in run time, and cluster bursts of submissions.",
  "Forecast and replay": "Forecast run times and load, and replay the jobs under FCFS or EASY.",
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
          <h2>Drop a trace or a folder anywhere on this page, or paste a table</h2>
          <p>
            It reads the logs of Slurm, Grid Engine, PBS, LSF and HTCondor; SWF, GWF, Batsim, Google
            and Alibaba traces; and any table or series in CSV, JSON, xlsx or Parquet, packed or
            not. Your files stay on this machine: nothing is uploaded.
          </p>
          <div className="row">
            <button type="button" className="button primary" onClick={chooseFiles}>
              Open a trace or project
            </button>
            <button type="button" className="button" onClick={chooseFolder}>
              Open a folder
            </button>
            <button type="button" className="button" onClick={openSample}>
              Try a synthetic sample
            </button>
          </div>
        </div>
        <ExportCommands />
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
