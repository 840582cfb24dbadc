import type { Remote } from "comlink";
import { spawn } from "./spawn";
import type { Traces } from "./traces.worker";
import tracesUrl from "./traces.worker?worker&url";

// The types of what crosses to the page.
export type { JobPage, JobQuery } from "../project/job-rows";
export type { FieldState, Rule, RunState, WorkspaceState } from "../project/state";
export type { Clause } from "../trace/selection";
export type { Source } from "./loader.worker";

const { api, failure } = spawn<Traces>(tracesUrl);

/** The page's one way to the data. */
export const traces: Remote<Traces> = api;

export const tracesFailure: Promise<never> = failure;
