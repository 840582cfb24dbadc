import type { Row } from "../../figures/table";
import { analysisById } from "../../project/catalogue";
import { FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { Options } from "../components/Options";
import { OutOfDate } from "../components/RunPanel";
import { View } from "../components/View";
import { useTrace } from "../state/traces";
import { useFollowedPage, usePresentation } from "../state/use-presentation";
import { usePage } from "../state/views";
import { ClassChooser, groupBy } from "./ClassChooser";
import { useGrouping } from "./grouping";
import { Multiples } from "./Multiples";

const CAPTION =
  "Run times beside their histogram. Orange marks anomalies. Click a name or drag to select.";

export function GroupsView() {
  const trace = useTrace();
  const by = useGrouping();
  const [page, setPage] = usePage("groups");
  const shown = usePresentation("groups", { by, page });
  useFollowedPage(shown, page, setPage);
  const { classes, groupings } = shown.tables;
  const choice = {
    isChosen: (row: Row) => row.by === by,
    choose(row: Row) {
      groupBy(trace, String(row.by));
      setPage(0);
    },
  };
  const controls = (
    <div className="card run-panel stack">
      <div className="row">
        <h2>{analysisById("groups").question}</h2>
        <div className="end">
          <ClassChooser onChange={() => setPage(0)} />
        </div>
      </div>
      <OutOfDate analysisId="anomalies" />
    </div>
  );
  return (
    <View shown={shown} controls={controls}>
      <div className="grid sixths">
        <TableCard table={classes} className="span-4 roomy" />
        <TableCard table={groupings} choice={choice} className="span-2 roomy groupings" />
        <FigureCards figures={shown.figures.againstTheRest} className="span-2 tall" />
      </div>
      <Multiples
        pairs={shown.figures.classes}
        pages={shown.pages}
        caption={CAPTION}
        onPage={setPage}
      >
        <Options analysis="groups" names={["axes", "along"]} />
      </Multiples>
    </View>
  );
}
