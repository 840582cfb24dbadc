import { useState } from "react";
import type { Table } from "../../result/table";
import { FigureCard } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { ClassChooser } from "../groups/ClassChooser";
import { Multiples } from "../groups/Multiples";
import { usePresentation } from "../state/use-presentation";
import { useFollowedPage } from "../state/views";
import { ExcludeButton } from "./ExcludeButton";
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
  const closeUp = shown.figures.find(({ id }) => id === "anomaly");
  const pairs = shown.figures.filter((figure) => figure !== closeUp);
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
          {effect && (
            <TableCard table={effect} tools={<ExcludeButton list={list} effect={effect} />} />
          )}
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
