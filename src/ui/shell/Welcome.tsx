import { lazy, Suspense } from "react";
import { sourceIn } from "../../project/document";
import type { SavedSource } from "../../project/saved";
import { ManualLink } from "../components/ViewLinks";
import { ExportCommands } from "../import/ExportCommands";
import { useDocument, useHistory } from "../state/history";
import { openSample } from "../state/opening";
import { isReadable, useWork } from "../state/traces";
import { chooseFiles, chooseFolder } from "./FileInput";
import { HistoryButtons } from "./HistoryButtons";

const ProjectButtons = lazy(() => import("./ProjectButtons"));

const USES = {
  Explore:
    "Select jobs in one chart and the others follow. Find anomalies and clusters, and compare logs or periods.",
  Forecast: "Predict run times and load, and see how accurate each method is on your log.",
  Simulate:
    "Replay your Slurm cluster and try a change, or compare FCFS, EASY and other policies, and your own queue order.",
  "Run studies":
    "Test published methods for placement, cloud cost, energy and carbon against their baselines.",
  "Report usage":
    "Sum up a month or a quarter by user, account or department, as HTML, PDF or Excel.",
  "Export and script":
    "Export charts at the size of a paper's column. Run the same analyses from the command line or JavaScript.",
};

export function Welcome() {
  const hasWork = useDocument(({ sources }) => sources.length > 0);
  const work = useWork();
  const awaited = useDocument((document) =>
    [sourceIn(document, document.active) ?? [], document.sources]
      .flat()
      .find((source) => isReadable(source, work)),
  );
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
      {awaited ? <Loading {...awaited} /> : <Introduction />}
    </>
  );
}

/** Shows a trace's name and rules while it is being read. */
function Loading({ name, rules }: SavedSource) {
  return (
    <main className="welcome" aria-busy>
      <h1>Queuelore</h1>
      <p className="lead">Opening {name}…</p>
      <ul className="quiet" aria-label="Its rules">
        {[...rules.entries()].map(([position, rule]) => (
          <li key={position}>
            {rule.name}
            {!rule.enabled && " (switched off)"}
          </li>
        ))}
      </ul>
    </main>
  );
}

function Introduction() {
  return (
    <main className="welcome">
      <h1>Queuelore</h1>
      <p className="lead">
        Analyse a cluster's job log, simulate other schedulers on it, and make figures and reports.
      </p>
      <p>
        New here? Take <ManualLink page="start#a-first-look">a first look</ManualLink>, or read{" "}
        <ManualLink page="index">the manual</ManualLink>.
      </p>
      <div className="drop-hint">
        <h2>Drop a trace or a folder anywhere on this page, or paste a table</h2>
        <p>
          It reads the logs of Slurm, Grid Engine, PBS, LSF and HTCondor; SWF, GWF, Batsim, Google
          and Alibaba traces; and any table or series in CSV, JSON, xlsx or Parquet, compressed or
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
  );
}
