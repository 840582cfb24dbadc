import type { Parameters } from "../../contracts/analysis";
import { partsOf } from "../../trace/grouping-names";
import { FieldSelect } from "../components/FieldSelect";
import { shownRuns, startRuns, useFirstRuns, useIsRunning } from "../state/runs";
import { type OpenTrace, useTrace } from "../state/traces";
import { setDisplay } from "../state/views";
import { groupingIn, useGrouping } from "./grouping";

/** Repeats the last search for anomalies, with some parameters changed. */
export function searchForAnomalies(trace: OpenTrace, changes: Parameters): void {
  const parameters = {
    ...shownRuns(trace, "anomalies")[0]?.parameters,
    by: groupingIn(trace),
    ...changes,
  };
  void startRuns(trace.id, "anomalies", [parameters]);
}

/** Sets the grouping of every view, and searches for anomalies with it. */
export function groupBy(trace: OpenTrace, by: string): void {
  setDisplay(trace.id, () => ({ by }));
  searchForAnomalies(trace, { by });
}

export function ClassChooser({ onChange }: { onChange: () => void }) {
  const trace = useTrace();
  const by = useGrouping();
  useFirstRuns("anomalies", [{ by }]);
  const running = useIsRunning("anomalies");
  const searched = shownRuns(trace, "anomalies")[0]?.parameters.by;
  const [first, ...rest] = partsOf(by);

  function choose(...parts: string[]) {
    groupBy(trace, [...new Set(parts.filter(Boolean))].join("+"));
    onChange();
  }

  return (
    <div className="row">
      <span className="quiet">Group by</span>
      <FieldSelect value={first} onChange={(field) => choose(field, ...rest)} />
      <span className="quiet">and</span>
      <FieldSelect
        label="And by"
        none="nothing"
        value={rest.join("+")}
        onChange={(field) => choose(first, field)}
      />
      {searched !== by && !running && (
        <button type="button" className="button" onClick={() => searchForAnomalies(trace, {})}>
          Find shifts by {by}
        </button>
      )}
    </div>
  );
}
