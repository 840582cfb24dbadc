import { FigureCard, FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { useFirstRuns } from "../state/runs";
import { usePresentation } from "../state/use-presentation";

export function ForecastView() {
  useFirstRuns("forecast", [{ predictor: "requested" }, { predictor: "last-two" }]);
  const shown = usePresentation("forecast");
  const [overTime, ...ofEachRun] = shown.figures;
  return (
    <View shown={shown} controls={<RunPanel analysisId="forecast" />}>
      <TableCard table={shown.tables[0]} />
      <div className="grid">
        <FigureCards
          figures={ofEachRun.filter(({ titledAxes }) => titledAxes)}
          className="span-2 square"
        />
      </div>
      <div className="grid">
        <FigureCards
          figures={ofEachRun.filter(({ titledAxes }) => !titledAxes)}
          className="span-2"
        />
        <FigureCard figure={overTime} className="span-4" />
      </div>
    </View>
  );
}
