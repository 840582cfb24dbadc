import { useEffect } from "react";
import { analysisById } from "../../project/catalogue";
import { editView } from "../../project/document";
import type { SavedView } from "../../project/saved";
import { FigureCard, FigureCards } from "../chart/FigureCard";
import { Switch } from "../components/controls";
import { TableCard } from "../components/DataTable";
import { Swatch } from "../components/Swatch";
import { View } from "../components/View";
import { changeWithoutUndo } from "../state/history";
import { useRoute } from "../state/route";
import { useTrace, useWork } from "../state/traces";
import { usePresentation } from "../state/use-presentation";
import { useView } from "../state/views";
import { asInputs, PeriodFields, type TraceChoice, TraceChoices } from "./choices";

const BETWEEN = { periods: "Two periods", selection: "Selection and the rest", traces: "Traces" };
type Between = keyof typeof BETWEEN;

/** Keeps the view's inputs to the traces compared, so that a pin depends on no others. */
export function CompareView() {
  const { id, targetFigure } = useTrace();
  const { parameters, inputs } = useView("compare");
  const others = useWork(({ open }) => open).filter(
    (trace) => trace.id !== id && trace.info.kind === "jobs",
  );
  const chosen = others.filter((trace) => inputs.some(({ source }) => source === trace.id));
  const isSelecting = useRoute(({ clauses }) => clauses.length > 0);
  const withinTrace =
    isSelecting && !parameters.first && !parameters.second ? "selection" : "periods";
  const between = (parameters.between ?? (others.length > 0 ? "traces" : withinTrace)) as Between;
  const lacksInputs = between === "traces" && others.length > 0 && chosen.length === 0;
  useEffect(() => {
    const updateView = (view: Partial<SavedView>) =>
      changeWithoutUndo(editView(id, "compare", view));
    if (between !== "traces" && inputs.length > 0) updateView({ inputs: [] });
    // A pin that is reopened with no inputs was made before the other traces were opened.
    else if (lacksInputs && targetFigure)
      updateView({ parameters: { ...parameters, between: withinTrace } });
    else if (lacksInputs) updateView({ inputs: asInputs(others) });
  });
  return lacksInputs ? null : <Comparison between={between} others={others} chosen={chosen} />;
}

function Comparison({ between, ...traces }: { between: Between } & TraceChoice) {
  const { set } = useView("compare");
  const shown = usePresentation("compare");
  const { differences, sideBySide } = shown.tables;
  const sides = shown.legend ?? [];
  const { timeline, fields: charts = [] } = shown.figures;
  const chartsBesideTable = timeline ? 4 : 6;
  const { title, question } = analysisById("compare");

  const legend = sides.map((name, colour) => (
    <span key={name} className="legend">
      <Swatch colour={colour} />
      {name}
    </span>
  ));
  const controls = (
    <section className="card run-panel stack" aria-label={title}>
      <div className="row">
        <h2>{question}</h2>
        <Switch
          label="What to compare"
          options={BETWEEN}
          value={between}
          onChange={(next) => set({ between: next })}
        />
        <div className="end">
          {between === "periods" && <PeriodFields />}
          {between === "traces" && <TraceChoices {...traces} />}
        </div>
      </div>
      {shown.busy && !shown.error && sides.length === 0 && <progress aria-label="Comparing" />}
      {sides.length > 0 && (
        <div className="row">
          {legend}
          <details>
            <summary>Dates and conventions</summary>
            <ul>
              {shown.notes?.map((note) => (
                <li key={note}>{note}</li>
              ))}
            </ul>
          </details>
        </div>
      )}
    </section>
  );
  return (
    <View shown={shown} controls={controls}>
      <TableCard table={differences} showCount className="differences" />
      <div className="compared">
        <div className="grid">
          <FigureCard figure={timeline} className="short" />
          <FigureCards figures={charts.slice(0, chartsBesideTable)} className="tall" />
        </div>
        <TableCard table={sideBySide} />
      </div>
      {charts.length > chartsBesideTable && <div className="row">{legend}</div>}
      <div className="grid further">
        <FigureCards figures={charts.slice(chartsBesideTable)} className="tall" />
      </div>
    </View>
  );
}
