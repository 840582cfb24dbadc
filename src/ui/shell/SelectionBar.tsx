import { useCallback, useState } from "react";
import { describeExpression } from "../../figures/describe";
import type { Clause } from "../../query/selection";
import { allOf, not } from "../../trace/expression/compose";
import { usesRun } from "../../trace/expression/parse";
import { counted, formatNumber, NOUNS } from "../../trace/format";
import { describeAccount } from "../../trace/row-account";
import { session } from "../../workers/client";
import { ImportReport } from "../import/ImportReport";
import { notify } from "../state/notices";
import { setClause, setClauses, useRoute } from "../state/route";
import { addRules } from "../state/rules";
import { useTrace } from "../state/traces";
import { useLatest } from "../state/use-latest";
import { FilterBox } from "./FilterBox";
import { HistoryButtons } from "./HistoryButtons";
import { ResourceSwitch } from "./ResourceSwitch";

const PRELIMINARY = "It selects by a preliminary result, which the other views do not have";
const NO_RULE_YET = "The selection uses a preliminary result. Only a finished one can make a rule";

/** How many rows were read and left out. It opens the import report. */
function RowAccount() {
  const { info } = useTrace();
  const [isOpen, setOpen] = useState(false);
  const hasWarnings = info.rows.leftOut.length > 0 || info.warnings.length > 0;
  return (
    <>
      <button
        type="button"
        className={`link account ${hasWarnings ? "warning" : ""}`}
        onClick={() => setOpen(true)}
      >
        {!info.synthetic && `${info.format}: `}
        {describeAccount(info.rows)}
        {info.warnings.length > 0 && `, ${counted(info.warnings.length, "warning")}`}
        {info.credit && <span> · Credit: {info.credit}</span>}
      </button>
      {isOpen && <ImportReport onClose={() => setOpen(false)} />}
    </>
  );
}

export function SelectionBar() {
  const trace = useTrace();
  const clauses = useRoute((route) => route.clauses);
  const [edited, setEdited] = useState<Clause>();
  const { value } = useLatest(
    useCallback(() => session.count(trace.id, clauses), [trace, clauses]),
  );
  const { selected = trace.workloadJobs, errors = {} } = value ?? {};
  const errorOf = (source: string) => (Object.hasOwn(errors, source) ? errors[source] : undefined);
  const applied = clauses.filter(({ source }) => !errorOf(source));
  const unfinished = Object.values(trace.previewed ?? {}).flat();
  const isPreliminary = ({ expression }: Clause) =>
    unfinished.some((label) => usesRun(expression, label));
  const noRule = clauses.some(isPreliminary) ? NO_RULE_YET : undefined;
  const describe = ({ expression }: Clause) =>
    describeExpression(expression, trace.fields, trace.clock);

  function makeRule(verb: string, shape: (expression: string) => string) {
    const name = `${verb} ${applied.map(describe).join(", ")}`;
    const rule = {
      name,
      expression: shape(allOf(applied.map(({ expression }) => expression))),
    };
    // The rule replaces the selection, also in the browser's history.
    addRules(trace, [rule], name).then(() => setClauses([], { replace: true }), notify);
  }

  return (
    <section className="bar" aria-label="Selection">
      <output className="count">
        {applied.length > 0 && (
          <>
            <strong>{formatNumber(selected)}</strong> of{" "}
          </>
        )}
        {counted(trace.workloadJobs, NOUNS[trace.info.kind].row)}
      </output>
      {clauses.map((clause) => (
        <span key={clause.source} className={errorOf(clause.source) ? "chip broken" : "chip"}>
          <button
            type="button"
            title={
              isPreliminary(clause)
                ? PRELIMINARY
                : (errorOf(clause.source) ?? `Edit: ${clause.expression}`)
            }
            onClick={() => setEdited(clause)}
          >
            {errorOf(clause.source) &&
              (isPreliminary(clause) ? "Preliminary charts only: " : "Not applied: ")}
            {describe(clause)}
          </button>
          <button
            type="button"
            aria-label={`Remove ${describe(clause)}`}
            onClick={() => setClause(clause.source, "")}
          >
            ×
          </button>
        </span>
      ))}
      <FilterBox key={JSON.stringify(edited)} edited={edited} onDone={() => setEdited(undefined)} />
      <RowAccount />
      <div className="row end">
        <ResourceSwitch />
        <HistoryButtons />
        <button
          type="button"
          className="button"
          title={noRule ?? "Make a rule: analyses run on the selected jobs alone"}
          disabled={Boolean(noRule) || applied.length === 0 || selected === 0}
          onClick={() => makeRule("Keep only", (expression) => expression)}
        >
          Keep only
        </button>
        <button
          type="button"
          className="button"
          title={noRule ?? "Make a rule: analyses run without the selected jobs"}
          disabled={Boolean(noRule) || applied.length === 0 || selected === trace.workloadJobs}
          onClick={() => makeRule("Exclude", not)}
        >
          Exclude
        </button>
        <button
          type="button"
          className="button"
          disabled={clauses.length === 0}
          onClick={() => setClauses([])}
        >
          Clear
        </button>
      </div>
    </section>
  );
}
