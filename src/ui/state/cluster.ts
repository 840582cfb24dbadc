import { composeEdits, putCluster } from "../../project/document";
import type { Cluster } from "../../trace/cluster/tables";
import { session } from "../../workers/client";
import { type Action, change } from "./history";
import { announce, showNotice } from "./notices";
import type { Dataset } from "./reading";
import { useRoute } from "./route";
import { takesCluster } from "./run-inputs";
import { shownRuns, startRuns } from "./runs";
import { activeTrace, type OpenTrace, traceById } from "./traces";

/** A description that was opened before any job log. The next log takes it. */
let waiting: Dataset | undefined;

/** Replaces some of a trace's tables, or with none all of them, and repeats the runs that are on screen. */
export function setCluster(id: string, tables: Cluster | undefined, action: Action): void {
  change(action, putCluster(id, tables));
  const [trace, { view }] = [traceById(id), useRoute.getState()];
  if (!trace || trace !== activeTrace() || !takesCluster(view)) return;
  const shown = shownRuns(trace, view).map(({ parameters }) => parameters);
  void startRuns(id, view, shown.length > 0 ? shown : [{}], action);
}

/** Gives a description to the job logs that were opened with it, or else to the one on screen. */
export async function placeCluster(
  described: Dataset | undefined,
  opened: string[],
  action: Action,
) {
  if (described) await session.close(described.id);
  const { info } = described ?? waiting ?? {};
  if (!info?.cluster) return;
  const isLog = (trace?: OpenTrace): trace is OpenTrace => trace?.info.kind === "jobs";
  const logs = opened.map(traceById).filter(isLog);
  const [shown] = [activeTrace()].filter(isLog);
  waiting = logs.length === 0 && !shown ? (described ?? waiting) : undefined;
  if (waiting) return announce(`${info.name} describes a cluster. Open its job log next.`);
  if (logs.length > 0)
    change(action, composeEdits(...logs.map(({ id }) => putCluster(id, info.cluster))));
  else setCluster(shown.id, info.cluster, action);
  const names = (logs.length > 0 ? logs : [shown]).map((trace) => trace.info.name);
  announce(
    `${info.name} now describes the cluster of ${names.join(", ")}. See it under Simulate, Cluster.`,
  );
  for (const warning of info.warnings) showNotice(warning);
}
