import { useMemo } from "react";
import { FigureCard, FigureCards } from "../chart/FigureCard";
import { FieldSelect } from "../components/FieldSelect";
import { Options } from "../components/Options";
import { Stats } from "../components/Stats";
import { View } from "../components/View";
import { PageBar } from "../components/ViewLinks";
import { useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";
import { setDisplay } from "../state/views";

const CONTROLS = (
  <PageBar>
    <Options analysis="summary" names={["scale", "bins", "weight", "along"]} />
  </PageBar>
);

export function ExploreView() {
  const { id, by } = useTrace();
  const shown = usePresentation("summary", { by });
  const { submissions, runtime, wait, processors, week, scatter, top, results } = shown.figures;
  const { onAim } = shown;
  const chooser = useMemo(
    () => (
      <FieldSelect
        className="as-heading"
        value={by}
        onChange={(field) => setDisplay(id, () => ({ by: field }))}
      />
    ),
    [id, by],
  );
  return (
    <View shown={shown} controls={CONTROLS}>
      <Stats stats={shown.stats} />
      <div className="grid">
        <FigureCard figure={submissions} className="whole short" onAim={onAim} />
        <FigureCards figures={[runtime, wait, processors, week]} onAim={onAim} />
        <FigureCard figure={scatter} className="span-3 tall" onAim={onAim} />
        <FigureCard figure={top} heading={chooser} className="tall" />
        <FigureCards figures={results} className="span-2" onAim={onAim} />
      </div>
    </View>
  );
}
