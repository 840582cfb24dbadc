import { useMemo, useState } from "react";
import { FigureCard } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { ClassChooser } from "../groups/ClassChooser";
import { Multiples } from "../groups/Multiples";
import { useFollowedPage, usePresentation } from "../state/use-presentation";
import { useOption } from "../state/views";
import { ExcludeButton } from "./ExcludeButton";
import { Sensitivity } from "./Sensitivity";

const CAPTION = "Run times in submission order. Lines mark shifts, and rings other anomalies.";

export function AnomaliesView() {
  const [page, setPage] = useState<number | undefined>(0);
  const [kind, setKind] = useOption("anomalyKind");
  const options = useMemo(() => ({ anomalyKind: kind }), [kind]);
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
