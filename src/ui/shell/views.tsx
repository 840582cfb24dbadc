import { runsOn } from "../../contracts/analysis";
import { STUDIES } from "../../project/catalogue";
import type { DatasetKind } from "../../trace/trace";
import { AnomaliesView } from "../anomalies/AnomaliesView";
import { ClustersView } from "../clusters/ClustersView";
import { CompareView } from "../compare/CompareView";
import type { Section, ViewEntry } from "../components/ViewLinks";
import { ChartBuilder } from "../explore/ChartBuilder";
import {
  CyclesPage,
  DistributionsPage,
  ExploreView,
  GpusPage,
  RelationsPage,
  TimelinePage,
} from "../explore/Pages";
import { AlarmsView, ClassView } from "../forecast/ClassViews";
import { JobView } from "../forecast/JobView";
import { ForecastView, LeaderboardView, ReliabilityView } from "../forecast/PredictorViews";
import { GroupsView } from "../groups/GroupsView";
import { EfficiencyView } from "../operations/EfficiencyView";
import { NodesView } from "../operations/NodesView";
import { WaitsView } from "../operations/WaitsView";
import { ReportView } from "../report/ReportView";
import { HostTaskView } from "../series/HostTaskView";
import { SeriesForecastView } from "../series/SeriesForecastView";
import { ColumnsView, SeriesView } from "../series/SeriesView";
import { ChangeView } from "../simulate/ChangeView";
import { ClusterView } from "../simulate/ClusterView";
import { BatchView, RepeatsView, SizingView, SweepView } from "../simulate/Experiments";
import { PackingView } from "../simulate/PackingView";
import { SimulateView } from "../simulate/SimulateView";
import { Gallery } from "../studies/Gallery";
import { StudyView } from "../studies/StudyView";

const view = (id: string, title: string, Component: ViewEntry["Component"], manual: string) => ({
  id,
  title,
  Component,
  manual,
});
const byResource: typeof view = (...given) => ({ ...view(...given), followsResource: true });
const section = (title: string, ...views: ViewEntry[]): Section => ({ title, views });
const singleViewSection = (entry: ViewEntry) => section(entry.title, entry);

const STUDY_VIEWS = STUDIES.map((study) => ({
  study,
  entry: view(study.id, study.title, () => <StudyView study={study} />, `studies#${study.id}`),
}));

const studiesOf = (kind: DatasetKind) =>
  section(
    "Studies",
    view("studies", "Studies", Gallery, "studies"),
    ...STUDY_VIEWS.filter(({ study }) => runsOn(study, kind)).map(({ entry }) => entry),
  );

/** The views for each kind of dataset: id in links, title, component and page of the manual. */
const SECTIONS: Record<DatasetKind, Section[]> = {
  jobs: [
    section(
      "Explore",
      byResource("explore", "Overview", ExploreView, "explore#overview"),
      byResource("distributions", "Distributions", DistributionsPage, "explore#distributions"),
      byResource("timeline", "Over time", TimelinePage, "explore#over-time"),
      byResource("cycles", "Cycles", CyclesPage, "explore#cycles"),
      byResource("relations", "Use and waste", RelationsPage, "explore#use-and-waste"),
      view("gpus", "GPUs", GpusPage, "explore#gpus"),
      byResource("chart", "Chart builder", ChartBuilder, "explore#chart-builder"),
    ),
    singleViewSection(byResource("groups", "Groups", GroupsView, "explore#groups")),
    singleViewSection(byResource("anomalies", "Anomalies", AnomaliesView, "explore#anomalies")),
    singleViewSection(byResource("clusters", "Clusters", ClustersView, "explore#clusters")),
    singleViewSection(byResource("compare", "Compare", CompareView, "explore#compare")),
    section(
      "Operations",
      byResource("efficiency", "Efficiency", EfficiencyView, "operations#efficiency"),
      byResource("nodes", "Nodes", NodesView, "operations#nodes"),
      view("waits", "Waits", WaitsView, "operations#waits"),
    ),
    section(
      "Forecast",
      view("forecast", "Predictors", ForecastView, "forecast#predictors"),
      view("leaderboard", "Leaderboard", LeaderboardView, "forecast#leaderboard"),
      view("class-forecast", "One class", ClassView, "forecast#one-class"),
      view("job-forecast", "One job", JobView, "forecast#one-job"),
      view("forecast-alarms", "Alarms", AlarmsView, "forecast#alarms"),
      view("reliability", "Reliability", ReliabilityView, "forecast#reliability"),
      view("series-forecast", "Load", SeriesForecastView, "forecast#forecast-load"),
    ),
    section(
      "Simulate",
      view("simulate", "Policies", SimulateView, "simulate#compare-policies"),
      view("cluster", "Cluster", ClusterView, "cluster#describe-the-cluster"),
      view("change", "Try a change", ChangeView, "cluster#try-a-change"),
      view("sweep", "What if", SweepView, "simulate#what-if"),
      view("sizing", "Machine size", SizingView, "simulate#machine-size"),
      view("repeats", "Is it real?", RepeatsView, "simulate#is-it-real"),
      view("batch", "Batch", BatchView, "simulate#batch"),
      view("packing", "Packing", PackingView, "cluster#packing"),
    ),
    studiesOf("jobs"),
    singleViewSection(byResource("report", "Report", ReportView, "report")),
  ],
  series: [
    singleViewSection(view("explore", "Series", SeriesView, "forecast#look-at-a-series")),
    singleViewSection(
      view("series-forecast", "Forecast", SeriesForecastView, "forecast#forecast-load"),
    ),
    singleViewSection(
      view("host-task", "Task on this host", HostTaskView, "forecast#task-on-this-host"),
    ),
    studiesOf("series"),
  ],
  matrix: [
    singleViewSection(
      view("explore", "Matrix", ColumnsView, "formats#series-matrices-and-side-tables"),
    ),
    studiesOf("matrix"),
  ],
  table: [
    singleViewSection(
      view("explore", "Table", ColumnsView, "formats#series-matrices-and-side-tables"),
    ),
  ],
};

/** The view for an id in the URL, with a fallback if this kind of dataset has no such view. */
export function resolveView(kind: DatasetKind, address: string) {
  const sections = SECTIONS[kind];
  const places = sections.flatMap((section) => section.views.map((view) => ({ section, view })));
  const find = (id: string) => places.find(({ view }) => view.id === id);
  const isStudy = STUDIES.some(({ id }) => id === address);
  return { sections, ...(find(address) ?? find(isStudy ? "studies" : "explore") ?? places[0]) };
}
