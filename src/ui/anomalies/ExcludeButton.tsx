import type { Exclusion } from "../../result/analysis";
import { inSentence } from "../../result/format";
import type { Table } from "../../result/table";
import { changeRules } from "../state/history";
import { notify, offer } from "../state/notices";
import { setClause } from "../state/route";
import { useTrace } from "../state/traces";

/** Leaves out the anomalies whose effect is shown. A rule that is there already is switched on. */
export function ExcludeButton({ exclusion, effect }: { exclusion: Exclusion; effect: Table }) {
  const trace = useTrace();
  const { noun, rules, clauses } = exclusion;
  const existing = rules.map(({ expression }) =>
    trace.rules.find((rule) => rule.expression === expression),
  );
  const isExcluded = existing.every((rule) => rule?.enabled);

  async function exclude() {
    await changeRules(trace, [
      ...trace.rules.map((rule) => (existing.includes(rule) ? { ...rule, enabled: true } : rule)),
      ...rules.filter((_, i) => !existing[i]).map((rule) => ({ ...rule, enabled: true })),
    ]);
    for (const { source, expression } of clauses) setClause(source, expression);
    const change = effect.rows[effect.rows.length - 1];
    const changes = effect.columns
      .slice(1)
      .flatMap(({ key, label }) =>
        typeof change[key] === "string" ? `${inSentence(label)} ${change[key]}` : [],
      );
    offer(`Without the ${noun}: ${changes.join(", ")}.`);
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
