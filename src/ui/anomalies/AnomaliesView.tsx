import { useState } from "react";
import type { Table } from "../../result/table";
import { not, picksOf } from "../../trace/expression/compose";
import { FigureCard } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { ClassChooser } from "../groups/ClassChooser";
import { Multiples } from "../groups/Multiples";
import { useFollowedPage } from "../groups/use-page";
import { changeRules } from "../state/history";
import { notify } from "../state/notices";
import { useClause } from "../state/route";
import { useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";
import { Sensitivity } from "./Sensitivity";

const CAPTION = "Run times in submission order. Lines mark shifts, and rings other anomalies.";
const KINDS = {
  "": "all kinds",
  shift: "shifts",
  flurry: "flurries",
  outlier: "outliers",
  gap: "gaps",
};

export function AnomaliesView() {
  const [page, setPage] = useState<number | undefined>(0);
  const [kind, setKind] = useState("");
  const shown = usePresentation("anomalies", { page });
  useFollowedPage(shown, page, setPage);
  const [list, effect] = shown.tables;
  const [closeUp, ...pairs] = shown.figures;
  const form = (
    <div className="row options">
      <ClassChooser onChange={() => setPage(0)} />
      <Sensitivity />
    </div>
  );
  const kinds = (
    <select aria-label="Kind" value={kind} onChange={({ target }) => setKind(target.value)}>
      {Object.entries(KINDS).map(([value, name]) => (
        <option key={value} value={value}>
          {name} ({list?.rows.filter((row) => !value || row.kind === value).length})
        </option>
      ))}
    </select>
  );
  return (
    <View shown={shown} controls={<RunPanel analysisId="anomalies" form={form} />}>
      <div className="anomalies">
        {list && (
          <TableCard
            table={ofKind(list, kind)}
            tools={kinds}
            onPick={() => setPage(undefined)}
            className="list"
          />
        )}
        <div className="stack">
          {closeUp && <FigureCard figure={closeUp} className="close-up" />}
          {effect && <TableCard table={effect} tools={<ExcludeButton list={list} />} />}
          <Multiples figures={pairs} pages={shown.pages} caption={CAPTION} onPage={setPage} />
        </div>
      </div>
    </View>
  );
}

function ofKind({ rows, picks, ...table }: Table, kind: string): Table {
  const isWanted = (_: unknown, i: number) => !kind || rows[i].kind === kind;
  return {
    ...table,
    rows: rows.filter(isWanted),
    picks: picks && { ...picks, expressions: picks.expressions.filter(isWanted) },
  };
}

/** Acts on the anomaly in close-up: the last one picked, or else the strongest. */
function ExcludeButton({ list: { rows, picks } }: { list: Table }) {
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
  return (
    <button
      type="button"
      className="button"
      disabled={isExcluded}
      onClick={() => changeRules(trace, [...trace.rules, rule]).catch(notify)}
    >
      {isExcluded ? "Excluded by a rule" : `Exclude this ${kind}`}
    </button>
  );
}
