import { counted, formatNumber } from "../../result/format";
import type { Rule } from "../../workers/client";
import { changeRules } from "../state/history";
import { notify } from "../state/notices";
import { useTrace } from "../state/traces";

export function RulesBar() {
  const trace = useTrace();
  const { rules, workloadJobs, traceJobs } = trace;
  if (rules.length === 0) return null;
  const change = (next: Rule[]) => changeRules(trace, next).catch(notify);
  return (
    <section className="bar" aria-label="Rules">
      <span className="quiet">
        Rules keep {formatNumber(workloadJobs)} of {counted(traceJobs, "job")}
      </span>
      {[...rules.entries()].map(([position, rule]) => (
        <span key={position} className="chip rule" title={rule.expression}>
          <label>
            <input
              type="checkbox"
              checked={rule.enabled}
              onChange={() => change(rules.with(position, { ...rule, enabled: !rule.enabled }))}
            />
            {rule.name}
          </label>
          <button
            type="button"
            aria-label={`Remove the rule ${rule.name}`}
            onClick={() => change(rules.toSpliced(position, 1))}
          >
            ×
          </button>
        </span>
      ))}
    </section>
  );
}
