import { create } from "zustand";
import { type Document, type Edit, EMPTY } from "../../project/document";
import { writeProject } from "../../project/project-file";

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
  /** As it was when the action began. */
  redo: Step[];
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

export const begin = (label: string): Action => ({ label, redo: useHistory.getState().redo });

/** Throws, and changes nothing, if the edited document could not be saved. */
export function change(given: Action | string, edit: Edit): void {
  const action = typeof given === "string" ? begin(given) : given;
  const { undo, redo, present } = useHistory.getState();
  const edited = edit(present);
  if (writeProject(edited) === writeProject(present)) return;
  const isNewStep = action !== latest && (present !== EMPTY || undo.length > 0);
  latest = action;
  useHistory.setState({
    present: edited,
    undo: [...undo, ...(isNewStep ? [{ label: action.label, document: present }] : [])].slice(
      -MOST_STEPS,
    ),
    // What was undone while a slow action was under way can still be redone.
    redo: redo === action.redo ? [] : redo,
  });
}

/** A change that is saved but is no step: how the work is looked at, or a run that a view starts by itself. */
export function amend(edit: Edit): void {
  useHistory.setState({ present: edit(currentDocument()) });
}

export function move(direction: "undo" | "redo"): void {
  const history = useHistory.getState();
  const step = history[direction].at(-1);
  if (!step) return;
  const other = direction === "undo" ? "redo" : "undo";
  latest = undefined;
  useHistory.setState({
    present: step.document,
    [direction]: history[direction].slice(0, -1),
    [other]: [...history[other], { label: step.label, document: history.present }],
  });
}
