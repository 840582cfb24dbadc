import { useState } from "react";
import { TableCard } from "../components/DataTable";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { ClassChooser } from "../groups/ClassChooser";
import { Multiples } from "../groups/Multiples";
import { useFollowedPage } from "../groups/use-page";
import { usePresentation } from "../state/use-presentation";

const CAPTION = "Run times in submission order. Orange lines mark shifts; click one.";

export function AnomaliesView() {
  const [page, setPage] = useState<number | undefined>(0);
  const shown = usePresentation("anomalies", { page });
  const [shifts, flurries] = shown.tables;
  useFollowedPage(shown, page, setPage);
  const follow = () => setPage(undefined);
  return (
    <View
      shown={shown}
      controls={
        <RunPanel analysisId="anomalies" form={<ClassChooser onChange={() => setPage(0)} />} />
      }
    >
      <div className="anomalies">
        <div className="lists stack">
          <TableCard table={shifts} onPick={follow} showCount className="shifts" />
          <TableCard table={flurries} onPick={follow} showCount className="flurries" />
        </div>
        <Multiples shown={shown} caption={CAPTION} onPage={setPage} />
      </div>
    </View>
  );
}
