import { create } from "zustand";
import { analysisById } from "../../project/catalogue";
import type { Clause } from "../../query/selection";
import { currentDocument } from "./history";
import { activate, traceById, useWork } from "./traces";

/** The view that shows an analysis. */
export const viewOf = (analysis: string) => analysisById(analysis).view ?? analysis;

export interface Route {
  /** As the address has it. `shell/views.tsx` says what it shows. */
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

/** Kept with each step in the browser's history: what its selection was made on. */
interface Origin {
  trace?: string;
  rules: string[];
}

/** The trace that the selection belongs to. One from a link has none, and waits for the first. */
let owner = (history.state as Origin | null)?.trace;

function originOf(trace?: string): Origin {
  const { rules = [] } = traceById(trace) ?? {};
  return { trace, rules: rules.flatMap(({ enabled, expression }) => (enabled ? expression : [])) };
}

// A step comes back with its own trace. Its selection does not come back under a newer rule.
addEventListener("popstate", () => {
  const { view, clauses } = currentRoute();
  const then = history.state as Origin | null;
  const trace = then?.trace;
  const isStale =
    trace &&
    !(traceById(trace) && originOf(trace).rules.every((rule) => then?.rules.includes(rule)));
  useRoute.setState({ view, clauses: isStale ? [] : clauses });
  owner = traceById(trace)?.id ?? useWork.getState().activeId;
  if (owner) activate(owner);
  history.replaceState(originOf(owner), "", isStale ? linkTo(useRoute.getState()) : undefined);
});

useWork.subscribe(({ activeId }, before) => {
  const isBeingRead = activeId === undefined && currentDocument().active === owner;
  if (activeId === before.activeId || activeId === owner || isBeingRead) return;
  const hadOwner = owner !== undefined;
  owner = activeId;
  if (hadOwner) setClauses([]);
  history.replaceState(originOf(owner), "");
});

/** Makes what is shown a step in the browser's history or, to `replace`, the present step. */
export function commitRoute({ replace = false } = {}): void {
  const link = linkTo(useRoute.getState());
  if (link !== linkTo(currentRoute()))
    history[replace ? "replaceState" : "pushState"](originOf(owner), "", link);
}

export function setClauses(clauses: Clause[], how?: { replace: boolean }): void {
  useRoute.setState({ clauses });
  commitRoute(how);
}

/** For a brush in motion, which is not yet a step in history. An empty expression removes the clause. */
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
