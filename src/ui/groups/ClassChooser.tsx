import { FieldSelect } from "../components/FieldSelect";
import { shownRuns, startRuns, useFirstRuns, useIsRunning } from "../state/runs";
import { updateTrace, useTrace } from "../state/traces";

/** Chooses the classes of Groups and Anomalies, and keeps the search for shifts on the same ones. */
export function ClassChooser({ onChange }: { onChange: () => void }) {
  const trace = useTrace();
  const { id, by } = trace;
  useFirstRuns("anomalies", [{ by }]);
  const running = useIsRunning("anomalies");
  const searched = shownRuns(trace, "anomalies")[0]?.parameters.by;
  const search = (field: string) => startRuns(id, "anomalies", [{ by: field }]);

  function choose(field: string) {
    updateTrace(id, () => ({ by: field }));
    onChange();
    void search(field);
  }

  return (
    <div className="row">
      <span className="quiet">Group by</span>
      <FieldSelect value={by} onChange={choose} />
      {searched !== by && !running && (
        <button type="button" className="button" onClick={() => search(by)}>
          Find shifts by {by}
        </button>
      )}
    </div>
  );
}
