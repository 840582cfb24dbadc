import type { Parameters } from "../../contracts/analysis";
import { useFirstRuns } from "../state/runs";
import { useTrace } from "../state/traces";

/** On more jobs than this the slow predictors take minutes, and wait to be asked for. */
const MOST_JOBS = 100_000;

/** Opens a page with some quick predictors, which are shown while its usual ones train. */
export function useQuickFirst(
  analysisId: string,
  predictors: string,
  others: Parameters = {},
): void {
  const isSmall = useTrace().workloadJobs <= MOST_JOBS;
  useFirstRuns(analysisId, [{ ...others, predictors }, ...(isSmall ? [others] : [])]);
}
