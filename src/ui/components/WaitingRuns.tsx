import { runsUsedBy } from "../../project/run-list";
import type { RunRecipe } from "../../project/saved";
import { removeRun } from "../state/runs";
import { lacksInput } from "../state/sync";
import { useTrace } from "../state/traces";

/** Saved runs that have no result, and why. */
export function WaitingRuns({ runs }: { runs: RunRecipe[] }) {
  const { id, stalled, rules, computed } = useTrace();
  const pinned = runsUsedBy(runs, [...rules, ...computed]);
  const stateOf = (run: RunRecipe) => {
    const reason = stalled.get(run);
    if (reason) return `cannot be made. ${reason}`;
    if (lacksInput(run)) return "needs a file that is not open.";
    return reason === "" ? "has not been restored." : "is being restored…";
  };
  return runs.map((run) => (
    <p
      key={run.label}
      className={stalled.get(run) ? "warning" : "quiet"}
      aria-busy={!stalled.has(run) && !lacksInput(run)}
    >
      The saved run {run.label} {stateOf(run)}{" "}
      {!pinned.includes(run) && (
        <button
          type="button"
          className="button"
          aria-label={`Remove the saved run ${run.label}`}
          onClick={() => removeRun(id, run)}
        >
          Remove
        </button>
      )}
    </p>
  ));
}
