import { FigureCard } from "../chart/FigureCard";
import { ZoomBar } from "../chart/ZoomBar";
import { TableCard } from "../components/DataTable";
import { Findings } from "../components/Findings";
import { Options } from "../components/Options";
import { Stats } from "../components/Stats";
import { View } from "../components/View";
import { PageBar } from "../components/ViewLinks";
import { usePresentation } from "../state/use-presentation";
import { useZoom } from "../state/views";

const CONTROLS = (
  <PageBar>
    <Options analysis="nodes" names={["colour"]} />
  </PageBar>
);

export function NodesView() {
  const [zoom, setZoom] = useZoom("nodes");
  const shown = usePresentation("nodes", { zoom });
  const { map } = shown.figures;
  return (
    <View shown={shown} controls={CONTROLS}>
      <Findings table={shown.tables.findings} />
      <Stats stats={shown.stats} />
      <ZoomBar figure={map} zoom={zoom} onZoom={setZoom} />
      <div className="grid">
        <FigureCard figure={map} className="whole map" onZoom={setZoom} />
        <TableCard table={shown.tables.nodes} className="whole square" />
      </div>
      <p className="quiet small">{shown.notes?.join(" ")}</p>
    </View>
  );
}
