import { useCallback } from "react";
import { equals } from "../../trace/expression/compose";
import { formatNumber } from "../../trace/format";
import { traces } from "../../workers/client";
import { begin } from "../state/history";
import { notify } from "../state/notices";
import { addRules } from "../state/rules";
import { runAgain } from "../state/runs";
import { useTrace } from "../state/traces";
import { useLatest } from "../state/use-latest";

const expression = equals("status", "completed");
const RULE = { name: "Keep only completed jobs", expression };

/** Makes that rule and clusters again. It is offered only where it would keep some jobs and not all. */
export function CompletedOnly({ analysisId }: { analysisId: string }) {
  const trace = useTrace();
  const { value } = useLatest(
    useCallback(() => traces.count(trace.id, [{ source: "status", expression }]), [trace]),
  );
  if (!value || value.selected === 0 || value.selected >= trace.workloadJobs) return null;

  async function keep() {
    const action = begin(RULE.name);
    await addRules(trace, [RULE], action);
    await runAgain(trace, analysisId, action);
  }

  return (
    <button
      type="button"
      className="button end"
      title={`Make a rule that keeps ${formatNumber(value.selected)} jobs, and cluster those`}
      onClick={() => keep().catch(notify)}
    >
      {RULE.name}
    </button>
  );
}
