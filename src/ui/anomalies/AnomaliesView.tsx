import { useState } from "react";
import { TableCard } from "../components/DataTable";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { ClassChooser } from "../groups/ClassChooser";
import { Multiples } from "../groups/Multiples";
import { usePresentation } from "../state/use-presentation";

const CAPTION =
  "Run times in submission order. Click an orange line to select the jobs after that shift.";

export function AnomaliesView() {
  const [page, setPage] = useState(0);
  const shown = usePresentation("anomalies", { page });
  const [shifts, flurries] = shown.tables;
  return (
    <View
      shown={shown}
      controls={
        <RunPanel analysisId="anomalies" form={<ClassChooser onChange={() => setPage(0)} />} />
      }
    >
      <div className="anomalies">
        <div className="lists stack">
          <TableCard table={shifts} showCount className="shifts" />
          <TableCard table={flurries} showCount className="flurries" />
        </div>
        <Multiples shown={shown} caption={CAPTION} onPage={setPage} />
      </div>
    </View>
  );
}
