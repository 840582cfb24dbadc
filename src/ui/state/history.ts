import { create } from "zustand";
import { type Document, type Edit, EMPTY, sourceIn } from "../../project/document";
import { writeProject } from "../../project/project-file";
import { announce } from "./notices";

// The page's one document, and those that Undo and Redo lead to.

const MOST_STEPS = 100;

/** A document, and the name of the action between it and its neighbour towards the present. */
export interface Step {
  label: string;
  document: Document;
}

export interface History {
  /** The nearest is last, in both. */
  undo: Step[];
  redo: Step[];
  present: Document;
}

/** Something that the user does. Its changes are one step, unless another comes between them. */
export interface Action {
  label: string;
}

export const useHistory = create<History>(() => ({ undo: [], redo: [], present: EMPTY }));

let latest: Action | undefined;

export const currentDocument = () => useHistory.getState().present;

export function useDocument<T>(select: (document: Document) => T): T {
  return useHistory(({ present }) => select(present));
}

/** The present first, and then those of Undo and Redo, the nearest first. */
export const documentsIn = ({ undo, redo, present }: History) => [
  present,
  ...[...redo, ...undo].map(({ document }) => document).reverse(),
];

export const begin = (label: string): Action => ({ label });

/** Throws, and changes nothing, if the edited document could not be saved. */
export function change(given: Action | string, edit: Edit): void {
  const action = typeof given === "string" ? begin(given) : given;
  const { undo, present } = useHistory.getState();
  const edited = edit(present);
  if (writeProject(edited) === writeProject(present)) return void changeWithoutUndo(() => edited);
  const isNewStep = action !== latest && (present !== EMPTY || undo.length > 0);
  if (action !== latest) announce();
  latest = action;
  useHistory.setState({
    present: edited,
    undo: [...undo, ...(isNewStep ? [{ label: action.label, document: present }] : [])].slice(
      -MOST_STEPS,
    ),
    redo: [],
  });
}

/** A change that is saved but is no step: how the work is looked at, or a run that a view starts by itself. */
export function changeWithoutUndo(edit: Edit): void {
  useHistory.setState({ present: edit(currentDocument()) });
}

/** Amends the document with how an action ended. If that leaves it as it was before, its step goes. */
export function conclude(edit: Edit): void {
  const { undo, present: before } = useHistory.getState();
  const [present, last] = [edit(before), undo.at(-1)];
  const isIdle = last && writeProject(last.document) === writeProject(present);
  if (isIdle) latest = undefined;
  useHistory.setState({ present, undo: isIdle ? undo.slice(0, -1) : undo });
}

const isOpen = (source?: { closed?: boolean }) => source !== undefined && !source.closed;

export function move(direction: "undo" | "redo"): void {
  const history = useHistory.getState();
  const step = history[direction].at(-1);
  if (!step) return;
  const other = direction === "undo" ? "redo" : "undo";
  const { active } = history.present;
  const [now, then] = [history.present, step.document].map((each) => sourceIn(each, active));
  const opensTrace = !isOpen(sourceIn(history.present, step.document.active));
  // What is redone stays in sight, whichever trace was shown when it was undone.
  const staysShown = direction === "redo" && !opensTrace && isOpen(then) && then !== now;
  latest = undefined;
  announce(`${direction === "undo" ? "Undone" : "Redone"}: ${step.label}`);
  useHistory.setState({
    present:
      staysShown && active !== step.document.active ? { ...step.document, active } : step.document,
    [direction]: history[direction].slice(0, -1),
    [other]: [...history[other], { label: step.label, document: history.present }],
  });
}
