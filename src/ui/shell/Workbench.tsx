import { useMemo } from "react";
import { NOUNS } from "../../trace/format";
import { PlaceContext } from "../components/ViewLinks";
import { WaitingRuns } from "../components/WaitingRuns";
import { JobTable } from "../jobs/JobTable";
import { useRoute } from "../state/route";
import { runsAwaitedByRules, useTrace } from "../state/traces";
import { Boundary } from "./Boundary";
import { Header } from "./Header";
import { RulesBar } from "./RulesBar";
import { SelectionBar } from "./SelectionBar";
import { resolveView } from "./views";

/** The page with a trace open. The selection bar and the job table serve every view. */
export default function Workbench() {
  const trace = useTrace();
  const { kind } = trace.info;
  const awaited = runsAwaitedByRules(trace);
  const address = useRoute((route) => route.view);
  const place = useMemo(() => resolveView(kind, address), [kind, address]);
  const { section, view } = place;
  const title = view === section.views[0] ? section.title : view.title;
  return (
    <PlaceContext value={place}>
      <header className="top">
        <Header />
        <SelectionBar />
        <RulesBar />
      </header>
      <main className="workbench stack" aria-label={kind === "jobs" ? title : NOUNS[kind].whole}>
        {awaited.length > 0 ? (
          <div className="card message stack" role="status">
            <p>
              A rule uses a run that has no result yet. To go on without it, switch the rule off.
            </p>
            <WaitingRuns runs={awaited} />
          </div>
        ) : (
          <>
            <Boundary key={view.id}>
              <view.Component />
            </Boundary>
            <JobTable />
          </>
        )}
      </main>
    </PlaceContext>
  );
}
