import { FigureCards } from "../chart/FigureCard";
import { ZoomBar } from "../chart/ZoomBar";
import { TableCard } from "../components/DataTable";
import { Stats } from "../components/Stats";
import { View } from "../components/View";
import { usePresentation } from "../state/use-presentation";
import { useZoom } from "../state/views";
import { AnomalyTable } from "./AnomalyTable";

export function SeriesView() {
  const [zoom, setZoom] = useZoom("series");
  const shown = usePresentation("series", { zoom });
  const { measures, anomalies, series } = shown.tables;
  const { measures: figures = [] } = shown.figures;
  const count = figures.length;
  return (
    <View shown={shown}>
      <Stats stats={shown.stats} />
      <TableCard table={series} showCount className="few-rows" />
      {figures.length > 0 && <ZoomBar figure={figures[0]} zoom={zoom} onZoom={setZoom} />}
      <div className="grid">
        <FigureCards
          figures={figures}
          className={count === 1 ? "span-4 tall" : count > 3 && !series ? "span-2" : "span-4"}
          onZoom={setZoom}
        />
      </div>
      <AnomalyTable table={anomalies} figure={figures[0]} zoom={zoom} onZoom={setZoom} />
      <TableCard table={measures} />
    </View>
  );
}

/** For a matrix or a side table, whose rows are in the table below it. */
export function ColumnsView() {
  const shown = usePresentation("columns");
  return (
    <View shown={shown}>
      <TableCard table={shown.tables.columns} />
    </View>
  );
}
