import { FigureCard } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { Findings } from "../components/Findings";
import { Stats } from "../components/Stats";
import { View } from "../components/View";
import { usePresentation } from "../state/use-presentation";
import { GroupingBar } from "./GroupingBar";

export function EfficiencyView() {
  const shown = usePresentation("efficiency");
  const { figures, tables } = shown;
  return (
    <View shown={shown} controls={<GroupingBar analysis="efficiency" figure={figures.ranking} />}>
      <Findings table={tables.findings} />
      <Stats stats={shown.stats} />
      <div className="grid">
        <FigureCard figure={figures.ranking} className="whole roomy" />
        <TableCard table={tables.patterns} className="whole roomy" />
        <TableCard table={tables.waste} className="whole roomy" />
        <TableCard table={tables.advice} className="whole roomy" />
        <TableCard table={tables.worstJobs} className="whole roomy" />
        <FigureCard figure={figures.overTime} className="whole tall" />
      </div>
      <p className="quiet small">{shown.notes?.join(" ")}</p>
    </View>
  );
}
