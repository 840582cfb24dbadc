import { editSource, sourceIn } from "../../project/document";
import { change, newAction, useDocument } from "../state/history";
import { inputsFor } from "../state/run-inputs";
import { runAgain, shownRuns } from "../state/runs";
import { type OpenTrace, useTrace, useWork } from "../state/traces";
import { useView } from "../state/views";

/** Which of the open logs an analysis runs on, beside the one on screen, and what each is called. */
export function LogChoices({ analysisId }: { analysisId: string }) {
  const trace = useTrace();
  const { setInputs } = useView(analysisId);
  const others = useWork(({ open }) => open).filter(
    ({ id, info }) => id !== trace.id && info.kind === "jobs",
  );
  const chosen = inputsFor(trace.id, analysisId).map(({ source }) => source);
  if (others.length === 0) return <p className="quiet">Open more logs to compare on several.</p>;

  const toggle = (id: string) =>
    setInputs(
      others
        .filter((other) => chosen.includes(other.id) !== (other.id === id))
        .map((other) => ({ name: "other", source: other.id })),
    );
  function rename(id: string, typed: string) {
    const action = newAction("Name a log");
    change(
      action,
      editSource(id, () => ({ shortName: typed.trim() || undefined })),
    );
    // Names alone need no new replays.
    const [run] = shownRuns(trace, analysisId);
    const ran = run?.inputs?.map(({ source }) => source) ?? [];
    if (ran.length > 0 && `${ran}` === `${chosen}` && !run.outOfDate)
      void runAgain(trace, analysisId, action);
  }
  return (
    <fieldset className="logs">
      <legend>Logs, each under its own rules</legend>
      {[trace, ...others].map((log) => (
        <div key={log.id} className="row">
          <label className="row">
            <input
              type="checkbox"
              checked={log === trace || chosen.includes(log.id)}
              disabled={log === trace}
              onChange={() => toggle(log.id)}
            />
            {log.info.name}
          </label>
          <ShortName log={log} onChange={(typed) => rename(log.id, typed)} />
        </div>
      ))}
    </fieldset>
  );
}

function ShortName({ log, onChange }: { log: OpenTrace; onChange(typed: string): void }) {
  const name = useDocument((document) => sourceIn(document, log.id)?.shortName) ?? "";
  return (
    <input
      key={name}
      aria-label={`Short name of ${log.info.name}`}
      placeholder="Short name"
      defaultValue={name}
      maxLength={60}
      onBlur={({ target }) => target.value.trim() !== name && onChange(target.value)}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
    />
  );
}
