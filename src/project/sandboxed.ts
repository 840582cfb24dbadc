import { run as leaderboard } from "../analyses/forecast/leaderboard/analysis";
import { run as jobForecast } from "../analyses/forecast/one-job/analysis";
import { run as forecast } from "../analyses/forecast/run";
import { run as repeats } from "../analyses/simulate/experiments/repeats/run";
import { run as sizing } from "../analyses/simulate/experiments/sizing/run";
import { run as sweep } from "../analyses/simulate/experiments/sweep/analysis";
import { run as simulate } from "../analyses/simulate/run";
import type { Implementation, Parameters } from "../contracts/analysis";

/** Every analysis that takes the parameter `code`. The sandbox cannot load the catalogue's chunks. */
export const SANDBOXED = {
  forecast,
  leaderboard,
  "job-forecast": jobForecast,
  simulate,
  sweep,
  sizing,
  repeats,
} as unknown as Record<string, Implementation<Parameters, unknown>["run"]>;
