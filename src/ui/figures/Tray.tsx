import { useMemo, useState } from "react";
import { MAX_PANELS } from "../../figures/style";
import { editPins } from "../../project/document";
import type { Pin } from "../../project/saved";
import { ActionMenu } from "../components/ActionMenu";
import { Sheet } from "../components/Sheet";
import { HistoryButtons } from "../shell/HistoryButtons";
import { change, newAction, useDocument } from "../state/history";
import { notify } from "../state/notices";
import { combineAsPanels, editPinned, exportFigure, reopen } from "../state/pins";
import { EVERYTHING, saveArtefact, saveFiles } from "./save-files";
import { PrintedTable } from "./TableDialog";
import { usePreview, useTablePreview } from "./use-preview";

/** React keys. A pin's `panels` array keeps its identity when the pin is renamed or moved. */
const rowKeys = new WeakMap<Pin["panels"], string>();

function keyOf({ panels }: Pin): string {
  const key = rowKeys.get(panels) ?? String(Math.random());
  rowKeys.set(panels, key);
  return key;
}

const ARTEFACTS = [
  { label: "With the logs", run: () => saveArtefact(true) },
  { label: "With only the logs' hashes", run: () => saveArtefact(false) },
];

export function Tray({ onClose }: { onClose: () => void }) {
  const pins = useDocument(({ figures }) => figures);
  const [ticked, setTicked] = useState<string[]>([]);
  const chosen = ticked.flatMap((key) => pins.filter((pin) => keyOf(pin) === key));
  const panelCount = chosen.flatMap(({ panels }) => panels).length;
  const tick = (key: string) =>
    setTicked(ticked.includes(key) ? ticked.filter((each) => each !== key) : [...ticked, key]);
  return (
    <Sheet title="Pinned figures" onClose={onClose}>
      <div className="row">
        <button
          type="button"
          className="button"
          disabled={chosen.length < 2 || panelCount > MAX_PANELS}
          onClick={() => exportFigure(combineAsPanels(chosen))}
        >
          Combine as panels
        </button>
        <button
          type="button"
          className="button"
          disabled={pins.length === 0}
          onClick={() => saveFiles(pins, EVERYTHING).catch(notify)}
        >
          Export all
        </button>
        <ActionMenu className="button" label="Artefact" actions={ARTEFACTS}>
          Artefact
        </ActionMenu>
        {pins.length > 1 && (
          <span className={panelCount > MAX_PANELS ? "warning" : "quiet"}>
            Tick up to {MAX_PANELS} panels, in the order that you want.
          </span>
        )}
        <div className="row end">
          <HistoryButtons />
        </div>
      </div>
      {pins.length === 0 && (
        <p className="message quiet">
          Pin keeps a chart or a table here, with its own rules, selection and parameters.
        </p>
      )}
      <ol className="tray">
        {pins.map((pin, place) => (
          <PinRow
            key={keyOf(pin)}
            pin={pin}
            place={place}
            isLast={place === pins.length - 1}
            tickOrder={chosen.indexOf(pin) + 1}
            onTick={() => tick(keyOf(pin))}
            onLeave={onClose}
          />
        ))}
      </ol>
    </Sheet>
  );
}

function useFigureThumbnail(pin: Pin) {
  const { url, ...made } = usePreview(pin);
  return { ...made, thumbnail: url && <img src={url} alt="" /> };
}

function useTableThumbnail(pin: Pin) {
  const made = useTablePreview(pin);
  return { ...made, thumbnail: made.preview && <PrintedTable table={made.preview.table} /> };
}

interface RowProps {
  pin: Pin;
  place: number;
  isLast: boolean;
  /** Its place among the ticked ones, from 1; 0 if it is not ticked. */
  tickOrder: number;
  onTick: () => void;
  onLeave: () => void;
}

function PinRow({ pin, place, isLast, tickOrder, onTick, onLeave }: RowProps) {
  const { name, panels, style, table } = pin;
  const useThumbnail = table ? useTableThumbnail : useFigureThumbnail;
  const { preview, thumbnail, error, busy } = useThumbnail(
    useMemo(() => ({ name: "", panels, style, table }), [panels, style, table]),
  );
  const changePins = (verb: string, edit: (pins: Pin[]) => Pin[]) =>
    change(`${verb} ${name}`, editPins(edit));
  const move = (by: number) =>
    changePins("Move", (pins) => pins.toSpliced(place, 1).toSpliced(place + by, 0, pin));
  const [renaming, setRenaming] = useState(newAction("Rename a figure"));
  const rename = (text: string) =>
    change(
      renaming,
      editPins((pins) => pins.with(place, { ...pin, name: text })),
    );
  const action = (label: string, run: () => void, disabled = false) => (
    <button
      type="button"
      className="link"
      aria-label={`${label}: ${name}`}
      disabled={disabled}
      onClick={run}
    >
      {label}
    </button>
  );
  return (
    <li aria-busy={busy}>
      <div className="place">
        <input
          type="checkbox"
          aria-label={`Use ${name} as a panel`}
          checked={tickOrder > 0}
          disabled={table !== undefined}
          onChange={onTick}
        />
        {tickOrder > 0 && <strong>{tickOrder}</strong>}
      </div>
      <div className="thumbnail" aria-hidden>
        {thumbnail}
      </div>
      <div className="stack">
        <input
          aria-label={`Name of figure ${place + 1}`}
          value={name}
          onFocus={() => setRenaming(newAction(`Rename ${name}`))}
          onChange={({ target }) => rename(target.value)}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
        />
        <p className={error ? "warning" : "quiet caption"}>
          {error ?? preview?.texts.caption ?? `Making the ${table ? "table" : "figure"}…`}
        </p>
        <div className="row actions">
          {action("Edit and export", () => editPinned(place))}
          {action("Reopen", () => reopen(name, panels[0].recipe).then(onLeave, notify))}
          {action("Move up", () => move(-1), place === 0)}
          {action("Move down", () => move(1), isLast)}
          {action("Remove", () => changePins("Remove", (pins) => pins.toSpliced(place, 1)))}
        </div>
      </div>
    </li>
  );
}
