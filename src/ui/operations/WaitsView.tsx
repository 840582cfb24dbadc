import { FigureCard } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { Findings } from "../components/Findings";
import { Stats } from "../components/Stats";
import { View } from "../components/View";
import { usePresentation } from "../state/use-presentation";
import { GroupingBar } from "./GroupingBar";

export function WaitsView() {
  const shown = usePresentation("waits");
  const { figures, tables } = shown;
  const byClass = figures.byClass ?? figures.unsplitByClass;
  const overTime = figures.overTime ?? figures.unsplitOverTime;
  return (
    <View shown={shown} controls={<GroupingBar analysis="waits" figure={byClass} />}>
      <Findings table={tables.findings} />
      <Stats stats={shown.stats} />
      <div className="grid">
        <FigureCard figure={byClass} className="span-2 roomy" />
        <FigureCard figure={overTime} className="span-2 roomy" />
        <TableCard table={tables.classes} className="whole tall" />
        <TableCard table={tables.periods} className="whole roomy" />
      </div>
      <p className="quiet small">{shown.notes?.join(" ")}</p>
    </View>
  );
}
