import type { Exclusion } from "../../figures/presentation";
import type { Table } from "../../figures/table";
import { inSentence } from "../../trace/format";
import { announce, notify } from "../state/notices";
import { setClauses } from "../state/route";
import { addRules } from "../state/rules";
import { useTrace } from "../state/traces";

/** Leaves out the anomalies whose effect is shown. */
export function ExcludeButton({ exclusion, effect }: { exclusion: Exclusion; effect: Table }) {
  const trace = useTrace();
  const { noun, rules, clauses } = exclusion;
  const isExcluded = rules.every(({ expression }) =>
    trace.rules.some((rule) => rule.enabled && rule.expression === expression),
  );

  async function exclude() {
    await addRules(trace, rules, `Exclude the ${noun}`);
    setClauses(
      clauses.filter(({ expression }) => expression),
      { replace: true },
    );
    const change = effect.rows[effect.rows.length - 1];
    const changes = effect.columns
      .slice(1)
      .flatMap(({ key, label }) =>
        typeof change[key] === "string" ? `${inSentence(label)} ${change[key]}` : [],
      );
    announce(`Without the ${noun}: ${changes.join(", ")}.`);
  }

  return (
    <button
      type="button"
      className="button"
      disabled={isExcluded}
      onClick={() => exclude().catch(notify)}
    >
      {isExcluded ? "Excluded by a rule" : `Exclude ${rules.length > 1 ? "these" : "this"} ${noun}`}
    </button>
  );
}
