import type { Remote } from "comlink";
import type { Papers } from "./papers";
import { spawn } from "./spawn";
import type { Traces } from "./traces";
import type { Services } from "./traces.worker";
import tracesUrl from "./traces.worker?worker&url";

export type { Doubt, ImportSettings } from "../formats/settings";
export type { Writing } from "../formats/write/writers";
// The types of what crosses to the page.
export type { JobQuery } from "../project/job-rows";
export type {
  Computed,
  Pin,
  Project,
  ProjectContent,
  Recipe,
  Rule,
  RunRecipe,
  SavedFile,
  SavedReport,
  SavedSource,
  SavedView,
  Setting,
} from "../project/saved";
export type { FieldState, RunState, WorkspaceState } from "../project/state";
export type { Kind } from "../publish/files";
export type { ReportFormat } from "../publish/report";
export type { Clause } from "../trace/selection";
export type { DatasetKind, TablePreview } from "../trace/trace";
export type { GivenFile } from "./loader.worker";
export type { Opening } from "./traces";

export type Preview = Awaited<ReturnType<Papers["preview"]>>;

const { api, failure } = spawn<Services>(tracesUrl);

/** The page's one way to the data. */
export const traces: Remote<Traces> = api.traces;
export const papers: Remote<Papers> = api.papers;

export const tracesFailure: Promise<never> = failure;
