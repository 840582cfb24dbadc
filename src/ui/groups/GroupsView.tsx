import { useState } from "react";
import { analysisById } from "../../analysis/catalogue";
import { OutOfDate } from "../components/RunPanel";
import { View } from "../components/View";
import { useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";
import { ClassChooser } from "./ClassChooser";
import { Multiples } from "./Multiples";
import { useFollowedPage } from "./use-page";

const CAPTION =
  "Run times in submission order beside their histogram, most selected jobs first. Orange lines mark shifts. Click a name or drag to select.";

export function GroupsView() {
  const { by } = useTrace();
  const [page, setPage] = useState(0);
  const shown = usePresentation("groups", { by, page });
  useFollowedPage(shown, page, setPage);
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
      <Multiples shown={shown} caption={CAPTION} onPage={setPage} />
    </View>
  );
}
