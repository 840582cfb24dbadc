// The public API. docs/library.md describes it. The command line and the workers use nothing else.

// Opening data, and running analyses.
export type { Parameters } from "./contracts/analysis";
export type { OnProgress } from "./contracts/experiment";
export type { Figure } from "./figures/figure";
export { VENUES } from "./figures/style";
export type { Row, Table } from "./figures/table";
export { cellTexts } from "./figures/table-text";
export { FORMAT_CHOICES } from "./formats/choices";
export { scanService } from "./formats/scan-service";
export type { Threads } from "./formats/scanners";
export { WRITERS, type Writing } from "./formats/write/writers";
export type { NamedContent } from "./formats/write/zip";
export { takingTurns } from "./math/turns";
export { ANALYSIS_IDS, type AnalysisId, describeAnalysis } from "./project/catalogue";
export type { Dataset, OnWarning } from "./project/dataset";
export { reasonOf, type Source } from "./project/disk";
// For a host with threads, such as the dashboard. These are not promised to stay as they are.
export { bytesIn, computePacked, packPlan } from "./project/execution";
// Saved projects.
export {
  type Experiment,
  type ExperimentRequest,
  planExperiment,
  resumeExperiment,
  runsIn,
} from "./project/experiment";
export { Exports } from "./project/export/exports";
export type { FileOptions } from "./project/export/run-files";
// For a host with threads too.
export { handOver, largeBuffersIn, withOwnArrays } from "./project/large-arrays";
export { type Loader, loader, memoryOf } from "./project/loader";
export { type OpenOptions, open, projectsAmong, type SpellOption } from "./project/open";
export { artefactOf, type ReplayOptions, replayProject } from "./project/replay-project";
export { BrowserResults } from "./project/result-store";
export {
  checkRequest,
  type GivenParameters,
  type RunOptions,
  type RunResult,
  run,
} from "./project/run";
export { type RunProjectOptions, runProject } from "./project/run-project";
export type { ProjectOptions } from "./project/saved-project";
export { Session, type Tasks } from "./project/session";
// Errors, and numbers as text.
export { didYouMean, InputError, messageOf, UsageError } from "./trace/errors";
export { counted, formatValue, listed } from "./trace/format";
