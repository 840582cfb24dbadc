import { undoOrRedo, useHistory } from "../state/history";

const TITLES = { undo: "Undo", redo: "Redo" };

export function HistoryButtons() {
  return (
    <>
      <HistoryButton direction="undo" />
      <HistoryButton direction="redo" />
    </>
  );
}

function HistoryButton({ direction }: { direction: keyof typeof TITLES }) {
  const label = useHistory((history) => history[direction].at(-1)?.label);
  return (
    <button
      type="button"
      className="link"
      title={label && `${TITLES[direction]}: ${label}`}
      disabled={label === undefined}
      onClick={() => undoOrRedo(direction)}
    >
      {TITLES[direction]}
    </button>
  );
}

/** Ctrl+Z and Ctrl+Shift+Z, except where they belong to a text box or a dialog. */
export function onHistoryKey(event: KeyboardEvent): void {
  const isTaken =
    event.target instanceof Element &&
    event.target.closest("input:not([type=checkbox]), textarea, [role=dialog]");
  if (isTaken || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  undoOrRedo(event.shiftKey ? "redo" : "undo");
}
