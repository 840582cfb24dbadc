import { useState } from "react";
import type { Rule } from "../../project/saved";
import { counted, formatNumber, NOUNS } from "../../trace/format";
import { editRules } from "../state/rules";
import { useTrace } from "../state/traces";

export function RulesBar() {
  const trace = useTrace();
  const { rules, workloadJobs, traceJobs } = trace;
  if (rules.length === 0) return null;
  return (
    <section className="bar" aria-label="Rules">
      <span className="quiet">
        Rules keep {formatNumber(workloadJobs)} of {counted(traceJobs, NOUNS[trace.info.kind].row)}
      </span>
      {[...rules.entries()].map(([position, rule]) => (
        <RuleChip
          key={position}
          rule={rule}
          problem={rule.enabled ? trace.problems.get(rule.expression) : undefined}
          onChange={(changed) =>
            editRules(trace.id, `${changed ? "Change" : "Remove"} the rule ${rule.name}`, (all) =>
              all.toSpliced(position, 1, ...(changed ? [changed] : [])),
            )
          }
        />
      ))}
    </section>
  );
}

interface ChipProps {
  rule: Rule;
  /** Why it is not applied. */
  problem?: string;
  /** Called with nothing to remove the rule. */
  onChange: (rule?: Rule) => void;
}

function RuleChip({ rule, problem, onChange }: ChipProps) {
  const [renaming, setRenaming] = useState(false);

  function rename(text: string) {
    setRenaming(false);
    const name = text.trim();
    if (name !== "" && name !== rule.name) onChange({ ...rule, name });
  }

  if (renaming) {
    return (
      <input
        ref={(input) => input?.focus()}
        aria-label="Name of the rule"
        size={40}
        defaultValue={rule.name}
        onBlur={({ target }) => rename(target.value)}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
      />
    );
  }
  return (
    <span className={problem ? "chip broken" : "chip rule"} title={rule.expression}>
      <span>
        <input
          type="checkbox"
          aria-label={rule.name}
          checked={rule.enabled}
          onChange={() => onChange({ ...rule, enabled: !rule.enabled })}
        />
        <button
          type="button"
          title={problem ?? `Rename: ${rule.expression}`}
          onClick={() => setRenaming(true)}
        >
          {problem && "Not applied: "}
          {rule.name}
        </button>
      </span>
      <button type="button" aria-label={`Remove the rule ${rule.name}`} onClick={() => onChange()}>
        ×
      </button>
    </span>
  );
}
