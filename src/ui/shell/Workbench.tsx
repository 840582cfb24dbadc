import type { ComponentType } from "react";
import { NOUNS } from "../../trace/format";
import { AnomaliesView } from "../anomalies/AnomaliesView";
import { ClustersView } from "../clusters/ClustersView";
import { CompareView } from "../compare/CompareView";
import { WaitingRuns } from "../components/WaitingRuns";
import { ChartBuilder } from "../explore/ChartBuilder";
import { ExploreView } from "../explore/ExploreView";
import { CyclesPage, DistributionsPage, RelationsPage, TimelinePage } from "../explore/Pages";
import { AlarmsView } from "../forecast/AlarmsView";
import { ClassView } from "../forecast/ClassView";
import { ForecastView } from "../forecast/ForecastView";
import { JobView } from "../forecast/JobView";
import { LeaderboardView } from "../forecast/LeaderboardView";
import { ReliabilityView } from "../forecast/ReliabilityView";
import { GroupsView } from "../groups/GroupsView";
import { JobTable } from "../jobs/JobTable";
import { ReportView } from "../report/ReportView";
import { ColumnsView } from "../series/ColumnsView";
import { HostTaskView } from "../series/HostTaskView";
import { SeriesForecastView } from "../series/SeriesForecastView";
import { SeriesView } from "../series/SeriesView";
import { BatchView, RepeatsView, SizingView, SweepView } from "../simulate/Experiments";
import { SimulateView } from "../simulate/SimulateView";
import { studyAt, TITLES, useRoute, type ViewId, viewFor } from "../state/route";
import { runsAwaitedByRules, useTrace } from "../state/traces";
import { Gallery } from "../studies/Gallery";
import { StudyView } from "../studies/StudyView";
import { Boundary } from "./Boundary";
import { Header } from "./Header";
import { RulesBar } from "./RulesBar";
import { SelectionBar } from "./SelectionBar";

const COMPONENTS: Record<ViewId, ComponentType> = {
  explore: ExploreView,
  distributions: DistributionsPage,
  timeline: TimelinePage,
  cycles: CyclesPage,
  relations: RelationsPage,
  chart: ChartBuilder,
  groups: GroupsView,
  anomalies: AnomaliesView,
  clusters: ClustersView,
  compare: CompareView,
  forecast: ForecastView,
  leaderboard: LeaderboardView,
  "class-forecast": ClassView,
  "job-forecast": JobView,
  "forecast-alarms": AlarmsView,
  reliability: ReliabilityView,
  "series-forecast": SeriesForecastView,
  "host-task": HostTaskView,
  simulate: SimulateView,
  sweep: SweepView,
  sizing: SizingView,
  repeats: RepeatsView,
  batch: BatchView,
  studies: Gallery,
  report: ReportView,
};

/** The page with a trace open. The selection bar and the job table serve every view. */
export default function Workbench() {
  const trace = useTrace();
  const { kind } = trace.info;
  const awaited = runsAwaitedByRules(trace);
  const view = useRoute((route) => viewFor(kind, route.view));
  const isFirstView = view === "explore" && kind !== "jobs";
  const View = isFirstView ? (kind === "series" ? SeriesView : ColumnsView) : COMPONENTS[view];
  const study = studyAt(view);
  return (
    <>
      <header className="top">
        <Header />
        <SelectionBar />
        <RulesBar />
      </header>
      <main
        className="workbench stack"
        aria-label={kind === "jobs" ? TITLES[view] : NOUNS[kind].whole}
      >
        {awaited.length > 0 ? (
          <div className="card message stack" role="status">
            <p>
              A rule uses a run that has no result yet. To go on without it, switch the rule off.
            </p>
            <WaitingRuns runs={awaited} />
          </div>
        ) : (
          <>
            <Boundary key={view}>{study ? <StudyView study={study} /> : <View />}</Boundary>
            <JobTable />
          </>
        )}
      </main>
    </>
  );
}
