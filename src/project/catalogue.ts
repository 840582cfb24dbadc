import { anomalies } from "../analyses/anomalies/declaration";
import { bursts, jobClusters, userClusters } from "../analyses/clusters/declaration";
import { compare } from "../analyses/compare/declaration";
import { efficiency } from "../analyses/efficiency/declaration";
import { chart } from "../analyses/explore/builder/declaration";
import { cycles } from "../analyses/explore/cycles/declaration";
import { distributions } from "../analyses/explore/distributions/declaration";
import { gpus } from "../analyses/explore/gpus/declaration";
import { summary } from "../analyses/explore/overview/declaration";
import { relations } from "../analyses/explore/relations/declaration";
import { timeline } from "../analyses/explore/timeline/declaration";
import { forecastAlarms } from "../analyses/forecast/alarms/declaration";
import { forecast } from "../analyses/forecast/declaration";
import { leaderboard } from "../analyses/forecast/leaderboard/declaration";
import { classForecast } from "../analyses/forecast/one-class/declaration";
import { jobForecast } from "../analyses/forecast/one-job/declaration";
import { reliability } from "../analyses/forecast/reliability/declaration";
import { groups } from "../analyses/groups/declaration";
import { nodes } from "../analyses/nodes/declaration";
import { report } from "../analyses/report/declaration";
import { columns } from "../analyses/series/columns/declaration";
import { seriesForecast } from "../analyses/series/forecast/declaration";
import { hostTask } from "../analyses/series/host-task/declaration";
import { series } from "../analyses/series/overview/declaration";
import { batch } from "../analyses/simulate/batch/declaration";
import { change } from "../analyses/simulate/change/declaration";
import { clusterTables } from "../analyses/simulate/cluster/declaration";
import { simulate } from "../analyses/simulate/declaration";
import { repeats } from "../analyses/simulate/experiments/repeats/declaration";
import { sizing } from "../analyses/simulate/experiments/sizing/declaration";
import { sweep } from "../analyses/simulate/experiments/sweep/declaration";
import { packing } from "../analyses/simulate/packing/declaration";
import { waits } from "../analyses/waits/declaration";
import { type Analysis, withCode } from "../contracts/analysis";
import { acceptedValues, parametersOf } from "../contracts/parameters";
import { asymmetricCores } from "../studies/asymmetric-cores/declaration";
import { bagOfTasks } from "../studies/bag-of-tasks/declaration";
import { carbon } from "../studies/carbon/declaration";
import { cloudBurst } from "../studies/cloud-burst/declaration";
import { consolidation } from "../studies/consolidation/declaration";
import { energyProfit } from "../studies/energy-profit/declaration";
import { fpga } from "../studies/fpga/declaration";
import { withStudy } from "../studies/frame/declare";
import { gpuSessions } from "../studies/gpu-sessions/declaration";
import { makespan } from "../studies/makespan/declaration";
import { metaScheduler } from "../studies/meta-scheduler/declaration";
import { multiResource } from "../studies/multi-resource/declaration";
import { partitioning } from "../studies/partitioning/declaration";
import { provisioning } from "../studies/provisioning/declaration";
import { slaColocation } from "../studies/sla-colocation/declaration";
import { didYouMean, UsageError } from "../trace/errors";

/** In the gallery's order. */
export const STUDIES = [
  withStudy(multiResource, () => import("../studies/multi-resource/study")),
  withStudy(metaScheduler, () => import("../studies/meta-scheduler/study")),
  withStudy(consolidation, () => import("../studies/consolidation/study")),
  withStudy(gpuSessions, () => import("../studies/gpu-sessions/study")),
  withStudy(carbon, () => import("../studies/carbon/study")),
  withStudy(cloudBurst, () => import("../studies/cloud-burst/study")),
  withStudy(makespan, () => import("../studies/makespan/study")),
  withStudy(energyProfit, () => import("../studies/energy-profit/study")),
  withStudy(provisioning, () => import("../studies/provisioning/study")),
  withStudy(bagOfTasks, () => import("../studies/bag-of-tasks/study")),
  withStudy(slaColocation, () => import("../studies/sla-colocation/study")),
  withStudy(asymmetricCores, () => import("../studies/asymmetric-cores/study")),
  withStudy(partitioning, () => import("../studies/partitioning/study")),
  withStudy(fpga, () => import("../studies/fpga/study")),
];

const ANALYSES = [
  withCode(summary, () => import("../analyses/explore/overview/analysis")),
  withCode(distributions, () => import("../analyses/explore/distributions/analysis")),
  withCode(timeline, () => import("../analyses/explore/timeline/analysis")),
  withCode(cycles, () => import("../analyses/explore/cycles/analysis")),
  withCode(relations, () => import("../analyses/explore/relations/analysis")),
  withCode(gpus, () => import("../analyses/explore/gpus/analysis")),
  withCode(chart, () => import("../analyses/explore/builder/analysis")),
  withCode(groups, () => import("../analyses/groups/analysis")),
  withCode(anomalies, () => import("../analyses/anomalies/analysis")),
  withCode(bursts, () => import("../analyses/clusters/bursts")),
  withCode(jobClusters, () => import("../analyses/clusters/jobs")),
  withCode(userClusters, () => import("../analyses/clusters/users")),
  withCode(compare, () => import("../analyses/compare/analysis")),
  withCode(efficiency, () => import("../analyses/efficiency/analysis")),
  withCode(nodes, () => import("../analyses/nodes/analysis")),
  withCode(waits, () => import("../analyses/waits/analysis")),
  withCode(forecast, () => import("../analyses/forecast/analysis")),
  withCode(leaderboard, () => import("../analyses/forecast/leaderboard/analysis")),
  withCode(classForecast, () => import("../analyses/forecast/one-class/analysis")),
  withCode(jobForecast, () => import("../analyses/forecast/one-job/analysis")),
  withCode(forecastAlarms, () => import("../analyses/forecast/alarms/analysis")),
  withCode(reliability, () => import("../analyses/forecast/reliability/analysis")),
  withCode(simulate, () => import("../analyses/simulate/analysis")),
  withCode(clusterTables, () => import("../analyses/simulate/cluster/analysis")),
  withCode(change, () => import("../analyses/simulate/change/analysis")),
  withCode(sweep, () => import("../analyses/simulate/experiments/sweep/analysis")),
  withCode(sizing, () => import("../analyses/simulate/experiments/sizing/analysis")),
  withCode(repeats, () => import("../analyses/simulate/experiments/repeats/analysis")),
  withCode(batch, () => import("../analyses/simulate/batch/analysis")),
  withCode(packing, () => import("../analyses/simulate/packing/analysis")),
  ...STUDIES,
  withCode(report, () => import("../analyses/report/analysis")),
  withCode(series, () => import("../analyses/series/overview/analysis")),
  withCode(seriesForecast, () => import("../analyses/series/forecast/analysis")),
  withCode(hostTask, () => import("../analyses/series/host-task/analysis")),
  withCode(columns, () => import("../analyses/series/columns/analysis")),
];

export const CATALOGUE: Analysis[] = ANALYSES;

/** By its id, the names and types of each analysis. */
export type Signatures = {
  [Each in (typeof ANALYSES)[number] as NonNullable<Each["types"]>["id"]]: NonNullable<
    Each["types"]
  >;
};

export type AnalysisId = keyof Signatures;
export type StudyId = NonNullable<(typeof STUDIES)[number]["types"]>["id"];

export function analysisById(id: string): Analysis {
  const analysis = CATALOGUE.find((each) => each.id === id);
  if (analysis) return analysis;
  const ids = CATALOGUE.map((each) => each.id);
  throw new UsageError(
    `There is no analysis called ${id}. ${didYouMean(id, ids)}The analyses are ${ids.join(", ")}.`,
  );
}

/** What each analysis asks, takes and gives, as plain data. */
export function describeAnalysis(id: string) {
  const analysis = analysisById(id);
  const { title, question, inputs, values, columns } = analysis;
  const parameters = parametersOf(analysis).map((each) => ({
    name: each.name,
    takes: acceptedValues(each),
    default: each.default,
    help: (each.owners ? `For ${each.owners.join(", ")}. ` : "") + each.help,
  }));
  return { id, title, question, inputs, parameters, values, columns };
}

export const ANALYSIS_IDS = CATALOGUE.map(({ id }) => id as AnalysisId);
