import { FigureCard, FigureCards } from "../chart/FigureCard";
import { ZoomBar } from "../chart/ZoomBar";
import { TableCard } from "../components/DataTable";
import { Findings } from "../components/Findings";
import { Stats } from "../components/Stats";
import { useFirstRuns } from "../state/runs";
import { usePresentation } from "../state/use-presentation";
import { useZoom } from "../state/views";
import { CLASS_OPTIONS, Page, useClassField } from "./Page";

export function ClassView() {
  useFirstRuns("class-forecast", [{}]);
  const shown = usePresentation("class-forecast", { options: CLASS_OPTIONS });
  const { classes, nextJob, errors } = shown.tables;
  const { runTimes, fit, arrival, regimes, density } = shown.figures;
  const classField = useClassField(classes);
  return (
    <Page analysisId="class-forecast" shown={shown} {...classField}>
      <Stats stats={shown.stats} />
      <div className="grid sixths">
        <TableCard table={classes} className="span-2 square" />
        <FigureCard figure={runTimes} className="span-4 square" />
        <TableCard table={errors} className="span-2 roomy" />
        <FigureCard figure={fit} className="span-4 roomy" />
        <TableCard table={nextJob} className="span-2 tall" />
        <FigureCard figure={arrival} className="span-4 tall" />
        <FigureCard figure={density} className="span-2 roomy" />
        <FigureCard figure={regimes} className="span-4 roomy" />
      </div>
    </Page>
  );
}

export function AlarmsView() {
  useFirstRuns("forecast-alarms", [{}]);
  const [zoom, setZoom] = useZoom("forecast-alarms");
  const shown = usePresentation("forecast-alarms", { zoom, options: CLASS_OPTIONS });
  const { findings, classes, overall, ofClass } = shown.tables;
  const { smoothers, difference, response, horizon, widening } = shown.figures;
  const { x, zoomBounds } = smoothers ?? {};
  const isWhole = x?.from === 0 && x.to === zoomBounds?.[1];
  const classField = useClassField(classes);
  return (
    <Page analysisId="forecast-alarms" shown={shown} {...classField}>
      <Findings table={findings} />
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
