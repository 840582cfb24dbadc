import type { Analysis } from "../result/analysis";
import { UsageError } from "../trace/errors";
import { didYouMean } from "../trace/nearest-name";
import { anomalies } from "./anomalies/declaration";
import { chart } from "./builder/declaration";
import { bursts, jobClusters, userClusters } from "./clusters/declaration";
import { columns } from "./columns/declaration";
import { compare } from "./compare/declaration";
import { cycles } from "./cycles/declaration";
import { distributions } from "./distributions/declaration";
import { summary } from "./explore/declaration";
import { forecastAlarms } from "./forecast/alarms/declaration";
import { forecast } from "./forecast/declaration";
import { leaderboard } from "./forecast/leaderboard/declaration";
import { classForecast } from "./forecast/one-class/declaration";
import { jobForecast } from "./forecast/one-job/declaration";
import { reliability } from "./forecast/reliability/declaration";
import { groups } from "./groups/declaration";
import { hostTask } from "./host-task/declaration";
import { relations } from "./relations/declaration";
import { report } from "./report/declaration";
import { series } from "./series/declaration";
import { seriesForecast } from "./series-forecast/declaration";
import { batch } from "./simulate/batch/declaration";
import { simulate } from "./simulate/declaration";
import { repeats } from "./simulate/experiments/repeats/declaration";
import { sizing } from "./simulate/experiments/sizing/declaration";
import { sweep } from "./simulate/experiments/sweep/declaration";
import { asymmetricCores } from "./studies/asymmetric-cores/declaration";
import { bagOfTasks } from "./studies/bag-of-tasks/declaration";
import { carbon } from "./studies/carbon/declaration";
import { cloudBurst } from "./studies/cloud-burst/declaration";
import { consolidation } from "./studies/consolidation/declaration";
import { energyProfit } from "./studies/energy-profit/declaration";
import { fpga } from "./studies/fpga/declaration";
import { gpuSessions } from "./studies/gpu-sessions/declaration";
import { makespan } from "./studies/makespan/declaration";
import { metaScheduler } from "./studies/meta-scheduler/declaration";
import { multiResource } from "./studies/multi-resource/declaration";
import { partitioning } from "./studies/partitioning/declaration";
import { provisioning } from "./studies/provisioning/declaration";
import { slaColocation } from "./studies/sla-colocation/declaration";
import { timeline } from "./timeline/declaration";

/** In the gallery's order. */
export const STUDIES = [
  multiResource,
  metaScheduler,
  consolidation,
  slaColocation,
  carbon,
  cloudBurst,
  makespan,
  energyProfit,
  provisioning,
  bagOfTasks,
  gpuSessions,
  asymmetricCores,
  partitioning,
  fpga,
];

export const CATALOGUE: Analysis[] = [
  summary,
  distributions,
  timeline,
  cycles,
  relations,
  chart,
  groups,
  anomalies,
  bursts,
  jobClusters,
  userClusters,
  compare,
  forecast,
  leaderboard,
  classForecast,
  jobForecast,
  forecastAlarms,
  reliability,
  simulate,
  sweep,
  sizing,
  repeats,
  batch,
  ...STUDIES,
  report,
  series,
  seriesForecast,
  hostTask,
  columns,
];

export function analysisById(id: string): Analysis {
  const analysis = CATALOGUE.find((each) => each.id === id);
  if (analysis) return analysis;
  const ids = CATALOGUE.map((each) => each.id);
  throw new UsageError(
    `There is no analysis called ${id}. ${didYouMean(id, ids)}The analyses are ${ids.join(", ")}.`,
  );
}
