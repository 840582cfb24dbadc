import { create } from "zustand";
import { analysisById } from "../../project/catalogue";
import type { Clause } from "../../query/selection";
import { currentDocument } from "./history";
import { activate, traceById, useWork } from "./traces";

/** The view that shows an analysis. */
export const viewOf = (analysis: string) => analysisById(analysis).view ?? analysis;

export interface Route {
  /** The id in the URL. `shell/views.tsx` resolves it to a view. */
  view: string;
  clauses: Clause[];
}

const CLAUSE_PREFIX = "select.";

/** As in `#view=explore&select.runtime=runtime>=1min`. */
export function linkTo({ view, clauses }: Route): string {
  const selects = clauses.map(({ source, expression }) => [CLAUSE_PREFIX + source, expression]);
  return `#${new URLSearchParams([["view", view], ...selects])}`;
}

function currentRoute(): Route {
  const entries = new Map(new URLSearchParams(location.hash.slice(1)));
  const view = entries.get("view") ?? "explore";
  const clauses = [...entries]
    .filter(([key]) => key.startsWith(CLAUSE_PREFIX))
    .map(([key, expression]) => ({ source: key.slice(CLAUSE_PREFIX.length), expression }));
  return { view, clauses };
}

/** The view and the selection. They live in the URL's fragment, so that Back works. */
export const useRoute = create<Route>(currentRoute);

/** Stored with each browser history entry: the trace and rules that its selection was made under. */
interface HistoryState {
  trace?: string;
  rules: string[];
}

/** The trace that the selection belongs to. A selection from a link goes to the first trace opened. */
let owner = (history.state as HistoryState | null)?.trace;

function historyStateOf(trace?: string): HistoryState {
  const { rules = [] } = traceById(trace) ?? {};
  return { trace, rules: rules.flatMap(({ enabled, expression }) => (enabled ? expression : [])) };
}

// Back and Forward restore the entry's trace, and its selection unless a rule has been added since.
addEventListener("popstate", () => {
  const { view, clauses } = currentRoute();
  const entry = history.state as HistoryState | null;
  const trace = entry?.trace;
  const isStale =
    trace &&
    !(traceById(trace) && historyStateOf(trace).rules.every((rule) => entry?.rules.includes(rule)));
  useRoute.setState({ view, clauses: isStale ? [] : clauses });
  owner = traceById(trace)?.id ?? useWork.getState().activeId;
  if (owner) activate(owner);
  history.replaceState(
    historyStateOf(owner),
    "",
    isStale ? linkTo(useRoute.getState()) : undefined,
  );
});

useWork.subscribe(({ activeId }, before) => {
  const isBeingRead = activeId === undefined && currentDocument().active === owner;
  if (activeId === before.activeId || activeId === owner || isBeingRead) return;
  const hadOwner = owner !== undefined;
  owner = activeId;
  if (hadOwner) setClauses([]);
  history.replaceState(historyStateOf(owner), "");
});

/** Pushes the current route onto the browser's history, or replaces the current entry. */
export function commitRoute({ replace = false } = {}): void {
  const link = linkTo(useRoute.getState());
  if (link !== linkTo(currentRoute()))
    history[replace ? "replaceState" : "pushState"](historyStateOf(owner), "", link);
}

export function setClauses(clauses: Clause[], how?: { replace: boolean }): void {
  useRoute.setState({ clauses });
  commitRoute(how);
}

/** Sets a clause without a history entry, for a moving brush. An empty expression removes it. */
export function previewClause(source: string, expression: string): void {
  const { clauses } = useRoute.getState();
  const current = clauses.find((clause) => clause.source === source);
  if ((current?.expression ?? "") === expression) return;
  const changed = { source, expression };
  const next = current
    ? clauses.map((clause) => (clause === current ? changed : clause))
    : [...clauses, changed];
  useRoute.setState({ clauses: next.filter((clause) => clause.expression !== "") });
}

export function setClause(source: string, expression: string): void {
  previewClause(source, expression);
  commitRoute();
}

export function useClause(source: string): string | undefined {
  return useRoute(({ clauses }) => clauses.find((clause) => clause.source === source)?.expression);
}
