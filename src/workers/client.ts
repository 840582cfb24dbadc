import type { Remote } from "comlink";
import type { Papers } from "./papers";
import { type Spawned, spawn } from "./spawn";
import type { Traces } from "./traces";
import type { Services } from "./traces.worker";
import tracesUrl from "./traces.worker?worker&url";

export type { Doubt, ImportSettings } from "../formats/settings";
export type { Writing } from "../formats/write/writers";
export type { Kind } from "../project/export/files";
export type { ReportFormat } from "../project/export/report";
// The types of what crosses to the page.
export type { JobQuery } from "../project/job-rows";
export type {
  Computed,
  Display,
  Pin,
  Project,
  Recipe,
  Rule,
  RunRecipe,
  RunRequest,
  SavedFile,
  SavedReport,
  SavedSource,
  SavedView,
  Setting,
  TableLayout,
} from "../project/saved";
export type { FieldState, RunState, WorkspaceState } from "../project/state";
export type { Clause } from "../query/selection";
export type { DatasetKind, TablePreview, TraceInfo } from "../trace/trace";
export type { GivenFile } from "./loader.worker";
export type { Opening } from "./traces";

export type Preview = Awaited<ReturnType<Papers["preview"]>>;

let spawned: Spawned<Services> | undefined;
let fail: (error: unknown) => void;

export const tracesFailure = new Promise<never>((_, reject) => {
  fail = reject;
});

/** The first call to the worker starts it too, but later. */
export function startTraces(): Remote<Services> {
  if (!spawned) {
    spawned = spawn<Services>(tracesUrl);
    spawned.failure.catch(fail);
  }
  return spawned.api;
}

let callsUnderWay = 0;
let mayBeEmpty = false;

/** An idle worker may never collect a closed trace. So it ends with its last one, until the next call. */
async function endIfEmpty(): Promise<void> {
  mayBeEmpty = false;
  if (!(await traces.isEmpty())) return;
  if (callsUnderWay > 0) {
    mayBeEmpty = true;
    return;
  }
  spawned?.stop();
  spawned = undefined;
}

function onDemand<T extends object>(service: () => T): T {
  async function call(method: string | symbol, given: unknown[]) {
    callsUnderWay++;
    try {
      return await (Reflect.get(service(), method) as (...given: unknown[]) => unknown)(...given);
    } finally {
      mayBeEmpty ||= method === "close";
      if (--callsUnderWay === 0 && mayBeEmpty) endIfEmpty().catch(fail);
    }
  }
  return new Proxy({} as T, {
    get:
      (_, method) =>
      (...given: unknown[]) =>
        call(method, given),
  });
}

/** The page's one way to the data. */
export const traces: Remote<Traces> = onDemand(() => startTraces().traces);
export const papers: Remote<Papers> = onDemand(() => startTraces().papers);
