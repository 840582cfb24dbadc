import { create } from "zustand";
import { type Document, type Edit, EMPTY, sourceIn } from "../../project/document";
import { writeProject } from "../../project/project-file";
import { announce } from "./notices";

// The current document, and its undo and redo history.

const MAX_STEPS = 100;

/** A document, and the label of the action that undoing or redoing to it reverses or repeats. */
export interface Step {
  label: string;
  document: Document;
}

export interface History {
  /** Both are stacks: the next step is last. */
  undo: Step[];
  redo: Step[];
  present: Document;
}

/** A user action. Consecutive changes under the same action make one undo step. */
export interface Action {
  label: string;
}

export const useHistory = create<History>(() => ({ undo: [], redo: [], present: EMPTY }));

let latestAction: Action | undefined;

export const currentDocument = () => useHistory.getState().present;

export function useDocument<T>(select: (document: Document) => T): T {
  return useHistory(({ present }) => select(present));
}

/** The present first, and then those of Undo and Redo, the nearest first. */
export const documentsIn = ({ undo, redo, present }: History) => [
  present,
  ...[...redo, ...undo].map(({ document }) => document).reverse(),
];

export const newAction = (label: string): Action => ({ label });

/** Throws, and changes nothing, if the edited document could not be saved. */
export function change(given: Action | string, edit: Edit): void {
  const action = typeof given === "string" ? newAction(given) : given;
  const { undo, present } = useHistory.getState();
  const edited = edit(present);
  if (writeProject(edited) === writeProject(present)) return void changeWithoutUndo(() => edited);
  const isNewStep = action !== latestAction && (present !== EMPTY || undo.length > 0);
  if (action !== latestAction) announce();
  latestAction = action;
  useHistory.setState({
    present: edited,
    undo: [...undo, ...(isNewStep ? [{ label: action.label, document: present }] : [])].slice(
      -MAX_STEPS,
    ),
    redo: [],
  });
}

/** A change that is saved but not undoable, such as a zoom or a run that a view starts itself. */
export function changeWithoutUndo(edit: Edit): void {
  useHistory.setState({ present: edit(currentDocument()) });
}

/** Applies an action's final edit. If the action then changed nothing, its undo step is removed. */
export function finishAction(edit: Edit): void {
  const { undo, present: before } = useHistory.getState();
  const [present, last] = [edit(before), undo.at(-1)];
  const changedNothing = last && writeProject(last.document) === writeProject(present);
  if (changedNothing) latestAction = undefined;
  useHistory.setState({ present, undo: changedNothing ? undo.slice(0, -1) : undo });
}

const isOpen = (source?: { closed?: boolean }) => source !== undefined && !source.closed;

export function undoOrRedo(direction: "undo" | "redo"): void {
  const history = useHistory.getState();
  const step = history[direction].at(-1);
  if (!step) return;
  const other = direction === "undo" ? "redo" : "undo";
  const { active } = history.present;
  const [now, then] = [history.present, step.document].map((each) => sourceIn(each, active));
  const opensTrace = !isOpen(sourceIn(history.present, step.document.active));
  // If the redo changes the trace on screen, stay on that trace.
  const staysShown = direction === "redo" && !opensTrace && isOpen(then) && then !== now;
  latestAction = undefined;
  announce(`${direction === "undo" ? "Undone" : "Redone"}: ${step.label}`);
  useHistory.setState({
    present:
      staysShown && active !== step.document.active ? { ...step.document, active } : step.document,
    [direction]: history[direction].slice(0, -1),
    [other]: [...history[other], { label: step.label, document: history.present }],
  });
}
