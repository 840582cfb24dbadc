import { FigureCard, FigureCards } from "../chart/FigureCard";
import { ZoomBar } from "../chart/ZoomBar";
import { TableCard } from "../components/DataTable";
import { useFirstRuns } from "../state/runs";
import { usePresentation } from "../state/use-presentation";
import { useZoom } from "../state/views";
import { Page } from "./Page";
import { CLASS_OPTIONS, useClassField } from "./use-class-field";

export function AlarmsView() {
  useFirstRuns("forecast-alarms", [{}]);
  const [zoom, setZoom] = useZoom("forecast-alarms");
  const shown = usePresentation("forecast-alarms", { zoom, options: CLASS_OPTIONS });
  const { classes, overall, ofClass } = shown.tables;
  const { smoothers, difference, response, horizon, widening } = shown.figures;
  const { x, zoomBounds } = smoothers ?? {};
  const isWhole = x?.from === 0 && x.to === zoomBounds?.[1];
  const classField = useClassField(classes);
  return (
    <Page analysisId="forecast-alarms" shown={shown} {...classField}>
      <TableCard table={overall} />
      <div className="beside">
        <TableCard table={classes} className="list" onPick={() => setZoom(undefined)} />
        <div className="stack">
          <ZoomBar
            along="jobs"
            figure={smoothers}
            zoom={x && !isWhole ? [x.from, x.to] : undefined}
            onZoom={(span) => setZoom(span ?? zoomBounds)}
          />
          <div className="grid">
            <FigureCard figure={smoothers} className="whole roomy" onZoom={setZoom} />
            <FigureCard figure={difference} className="whole tall" onZoom={setZoom} />
            <FigureCard figure={response} className="whole roomy" onZoom={setZoom} />
            <FigureCards figures={[horizon, widening]} className="whole short" onZoom={setZoom} />
          </div>
        </div>
      </div>
      <TableCard table={ofClass} />
    </Page>
  );
}
