import { move, useHistory } from "../state/history";
import { notify } from "../state/notices";

const TITLES = { undo: "Undo", redo: "Redo" };

export function HistoryButtons() {
  const history = useHistory();
  return (["undo", "redo"] as const).map((direction) => (
    <button
      key={direction}
      type="button"
      className="link"
      title={`${TITLES[direction]} a change to the rules or the pinned figures`}
      disabled={history[direction].length === 0}
      onClick={() => move(direction).catch(notify)}
    >
      {TITLES[direction]}
    </button>
  ));
}

/** Ctrl+Z and Ctrl+Shift+Z, except where they belong to a text box or a dialog. */
export function onHistoryKey(event: KeyboardEvent): void {
  const isTaken =
    event.target instanceof Element &&
    event.target.closest("input:not([type=checkbox]), textarea, [role=dialog]");
  if (isTaken || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  move(event.shiftKey ? "redo" : "undo").catch(notify);
}
