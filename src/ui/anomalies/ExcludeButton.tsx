import { inSentence } from "../../result/format";
import type { Table } from "../../result/table";
import { not, picksOf } from "../../trace/expression/compose";
import { notify, offer } from "../state/notices";
import { setClause, useClause } from "../state/route";
import { changeRules } from "../state/rules";
import { useTrace } from "../state/traces";

/** Acts on the anomaly in close-up: the last one picked, or else the strongest. */
export function ExcludeButton({ list: { rows, picks }, effect }: { list: Table; effect: Table }) {
  const trace = useTrace();
  const { source = "", expressions = [] } = picks ?? {};
  const place = Math.max(0, expressions.indexOf(picksOf(useClause(source)).at(-1) ?? ""));
  const { kind, sentence } = rows[place];
  const rule = {
    name: `Exclude the ${kind}: ${sentence}`,
    expression: not(expressions[place]),
    enabled: true,
  };
  const isExcluded = trace.rules.some(({ expression }) => expression === rule.expression);

  async function exclude() {
    await changeRules(trace, [...trace.rules, rule]);
    setClause(source, "");
    const change = effect.rows[effect.rows.length - 1];
    const changes = effect.columns
      .slice(1)
      .flatMap(({ key, label }) =>
        typeof change[key] === "string" ? `${inSentence(label)} ${change[key]}` : [],
      );
    offer(`Without the ${kind}: ${changes.join(", ")}.`);
  }

  return (
    <button
      type="button"
      className="button"
      disabled={isExcluded}
      onClick={() => exclude().catch(notify)}
    >
      {isExcluded ? "Excluded by a rule" : `Exclude this ${kind}`}
    </button>
  );
}
