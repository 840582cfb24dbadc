import { useState } from "react";
import type { Edits } from "../../figures/style";
import type { FileKind } from "../../project/export/files";
import type { Pin } from "../../project/saved";
import { TextBox } from "../components/controls";
import { download } from "../components/download";
import { Sheet } from "../components/Sheet";
import { Warnings } from "../shell/Messages";
import { useDocument } from "../state/history";
import { notify } from "../state/notices";
import { addPin, closeExport, type Editing, editFigure } from "../state/pins";
import { EditFields } from "./EditFields";
import { StyleFields } from "./StyleFields";
import { EVERYTHING, pngOf, saveFiles } from "./save-files";
import { TableDialog } from "./TableDialog";
import { Texts } from "./Texts";
import { usePreview } from "./use-preview";

export function ExportDialog({ editing }: { editing: Editing }) {
  const pin = useDocument(({ figures }) => editing.fresh ?? figures.at(editing.place));
  const Dialog = pin?.table ? TableDialog : Editor;
  return pin && <Dialog editing={editing} pin={pin} />;
}

function Editor({ editing, pin }: { editing: Editing; pin: Pin }) {
  const setPin = (changed: Pin) => editFigure(editing, changed);
  const [copied, setCopied] = useState<Pin>();
  const { preview, lastGood, url, error, busy } = usePreview(pin);
  const { style, panels } = pin;

  function keep() {
    if (editing.fresh) addPin(pin);
    closeExport();
  }

  const edit = (i: number) => (edits: Edits) =>
    setPin({ ...pin, panels: panels.with(i, { ...panels[i], edits }) });
  const save =
    (...kinds: FileKind[]) =>
    () =>
      saveFiles([pin], kinds, preview?.warnings);
  const exports = preview && {
    PDF: save("pdf"),
    SVG: save("svg"),
    PNG: async () => download(await pngOf(preview.picture, style), `${preview.stem}.png`),
    // Safari needs the ClipboardItem to be created during the click, so pass it a promise.
    [copied === pin ? "Copied" : "Copy"]: async () => {
      await navigator.clipboard.write([
        new ClipboardItem({ "image/png": pngOf(preview.picture, style) }),
      ]);
      setCopied(pin);
    },
    CSV: save("data"),
    "CSV and script": save("data", "script"),
    Everything: save(...EVERYTHING),
  };

  return (
    <Sheet title="Export" size="wide" onClose={closeExport}>
      <div className="export" aria-busy={busy}>
        <div className="settings stack">
          <TextBox
            label="Name"
            wide
            value={pin.name}
            onChange={(name) => setPin({ ...pin, name })}
          />
          <StyleFields
            style={style}
            panels={panels.length}
            onChange={(changed) => setPin({ ...pin, style: changed })}
          />
          {[...(lastGood?.originals ?? []).entries()].map(([i, original]) => (
            <EditFields
              key={i}
              heading={panels.length > 1 ? `Panel ${i + 1}` : "Text and ranges"}
              original={original}
              edits={panels[i].edits}
              onChange={edit(i)}
            />
          ))}
        </div>
        <div className="stack">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <section className="paper" tabIndex={0} aria-label="Preview at true size">
            {url && (
              <img src={url} alt={preview?.texts.caption} style={{ width: `${style.width}pt` }} />
            )}
            {!url && !error && <p>Making the figure…</p>}
          </section>
          <Warnings
            messages={[...(error ? [error] : []), ...(preview?.warnings ?? [])]}
            className="warning"
            role="alert"
          />
          <div className="row">
            {Object.entries(exports ?? {}).map(([name, run]) => (
              <button
                key={name}
                type="button"
                className="button"
                disabled={busy}
                onClick={() => run().catch(notify)}
              >
                {name}
              </button>
            ))}
            <button type="button" className="button primary end" onClick={keep}>
              {editing.fresh ? "Pin" : "Done"}
            </button>
          </div>
          {!editing.fresh && (
            <p className="quiet">
              This is pinned figure {editing.place + 1}. Edits are saved as you make them.
            </p>
          )}
          {preview && <Texts texts={preview.texts} />}
        </div>
      </div>
    </Sheet>
  );
}
