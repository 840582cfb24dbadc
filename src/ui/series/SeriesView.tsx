import type { Row } from "../../result/table";
import { FigureCards } from "../chart/FigureCard";
import { ZoomBar } from "../chart/ZoomBar";
import type { Span } from "../chart/zoom";
import { TableCard } from "../components/DataTable";
import { Stats } from "../components/Stats";
import { View } from "../components/View";
import { updateTrace, useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";

/** The day that an anomaly is judged against, in seconds. */
const BEFORE = 86_400;

export function SeriesView() {
  const { id, zoom } = useTrace();
  const setZoom = (span?: Span) => updateTrace(id, () => ({ zoom: span }));
  const shown = usePresentation("series", { zoom });
  const [measures, anomalies, series] = shown.tables;
  const count = shown.figures.length;
  const around = ({ from, to }: Row): Span => {
    const [first, last] = shown.figures[0].zoomBounds ?? [-Infinity, Infinity];
    return [Math.max(first, Number(from) - BEFORE), Math.min(last, Number(to) + BEFORE / 4)];
  };
  return (
    <View shown={shown}>
      <Stats stats={shown.stats} />
      {series && <TableCard table={series} showCount className="few-rows" />}
      {shown.figures.length > 0 && (
        <ZoomBar figure={shown.figures[0]} zoom={zoom} onZoom={setZoom} />
      )}
      <div className="grid">
        <FigureCards
          figures={shown.figures}
          className={count === 1 ? "span-4 tall" : count > 3 && !series ? "span-2" : "span-4"}
          onZoom={setZoom}
        />
      </div>
      <TableCard
        table={anomalies}
        showCount
        className="few-rows"
        choice={{
          isChosen: (row) => `${zoom}` === `${around(row)}`,
          choose: (row) => setZoom(around(row)),
        }}
      />
      <TableCard table={measures} />
    </View>
  );
}
