import { useMemo, useState } from "react";
import { MAIN } from "../../analyses/anomalies/kinds";
import type { Exclusion } from "../../figures/presentation";
import type { Table } from "../../figures/table";
import { inSentence } from "../../trace/format";
import { FigureCard } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { ClassChooser, searchForAnomalies } from "../groups/ClassChooser";
import { Multiples } from "../groups/Multiples";
import { announce, notify } from "../state/notices";
import { setClauses } from "../state/route";
import { addRules } from "../state/rules";
import { shownRuns, useIsRunning } from "../state/runs";
import { useTrace } from "../state/traces";
import { useFollowedPage, usePresentation } from "../state/use-presentation";
import { useOption } from "../state/views";

/** Adds rules that exclude the anomalies whose effect the table shows. */
function ExcludeButton({ exclusion, effect }: { exclusion: Exclusion; effect: Table }) {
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

const LEVELS = ["very low", "low", "usual", "high", "very high"];

function Sensitivity() {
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

const CAPTION = "Run times in submission order. Lines mark shifts, and rings mark other anomalies.";

export function AnomaliesView() {
  const [page, setPage] = useState<number | undefined>(0);
  const [kind, setKind] = useOption("anomalyKind", MAIN);
  const { resource } = useTrace();
  const options = useMemo(() => ({ anomalyKind: kind, resource }), [kind, resource]);
  const shown = usePresentation("anomalies", { page, options });
  useFollowedPage(shown, page, setPage);
  const { list, effect } = shown.tables;
  const { exclusion } = shown;
  const { closeUp, classes } = shown.figures;
  const form = (
    <div className="row options">
      <ClassChooser onChange={() => setPage(0)} />
      <Sensitivity />
    </div>
  );
  const kinds = (
    <select aria-label="Kind" value={kind} onChange={({ target }) => setKind(target.value)}>
      {shown.menus?.[0].choices.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  return (
    <View shown={shown} controls={<RunPanel analysisId="anomalies" form={form} />}>
      <div className="anomalies">
        {list && (
          <TableCard
            table={list}
            tools={kinds}
            onPick={() => setPage(undefined)}
            className="list"
          />
        )}
        <div className="stack">
          <FigureCard figure={closeUp} className="close-up" />
          {effect && exclusion && (
            <TableCard
              table={effect}
              tools={<ExcludeButton exclusion={exclusion} effect={effect} />}
            />
          )}
          <Multiples pairs={classes} pages={shown.pages} caption={CAPTION} onPage={setPage} />
        </div>
      </div>
    </View>
  );
}
