import { searchForAnomalies } from "../groups/ClassChooser";
import { shownRuns, useIsRunning } from "../state/runs";
import { useTrace } from "../state/traces";

const LEVELS = ["very low", "low", "usual", "high", "very high"];

export function Sensitivity() {
  const trace = useTrace();
  return (
    <label className="option">
      <span className="quiet">Sensitivity</span>
      <select
        aria-label="Sensitivity"
        disabled={useIsRunning("anomalies")}
        value={Number(shownRuns(trace, "anomalies")[0]?.parameters.sensitivity ?? 3)}
        onChange={({ target }) => searchForAnomalies(trace, { sensitivity: target.value })}
      >
        {LEVELS.map((level, i) => (
          <option key={level} value={i + 1}>
            {level}
          </option>
        ))}
      </select>
    </label>
  );
}
