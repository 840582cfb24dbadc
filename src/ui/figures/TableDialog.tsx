import { PRESETS, type TableEdits, WIDEST_COLUMN } from "../../figures/style";
import type { Table } from "../../figures/table";
import { namingColumns, rowNames } from "../../figures/table-edits";
import { ALL_UNITS, cellTexts } from "../../figures/table-text";
import type { FileKind } from "../../project/export/files";
import type { Pin } from "../../project/saved";
import { shortened } from "../../trace/format";
import { Choice, NumberBox, TextBox } from "../components/controls";
import { Sheet } from "../components/Sheet";
import { Warnings } from "../shell/Messages";
import { notify } from "../state/notices";
import { closeExport, type Editing, editFigure } from "../state/pins";
import { saveFiles } from "./save-files";
import { Texts } from "./Texts";
import { useTablePreview } from "./use-preview";

const MOST_LISTED = 200;
const WIDTHS = { "One column": PRESETS["IEEE column"], "The whole page": PRESETS["IEEE page"] };

/** A table as it will be printed. */
export function PrintedTable({ table }: { table: Table }) {
  const { columns, rowStyles } = table;
  const side = (i: number) => (columns[i].unit === "text" ? "text" : undefined);
  return (
    <table className="printed">
      <thead>
        <tr>
          {columns.map(({ key, label }, i) =>
            label ? (
              <th key={key} scope="col" className={side(i)}>
                {label}
              </th>
            ) : (
              <td key={key} />
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {[...cellTexts(table, ALL_UNITS).slice(0, MOST_LISTED).entries()].map(([row, cells]) => (
          <tr key={row} className={rowStyles?.[row].isSummary ? "summary" : undefined}>
            {columns.map(({ key }, i) => (
              <td key={key} className={side(i)}>
                {rowStyles?.[row].bold === key ? <strong>{cells[i]}</strong> : cells[i]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Ticks(props: {
  legend: string;
  items: [key: string, label: string][];
  hidden?: string[];
  onChange(hidden: string[]): void;
}) {
  const { legend, items, hidden = [], onChange } = props;
  return (
    <fieldset className="ticks">
      <legend>{legend}</legend>
      {items.map(([key, label]) => (
        <label key={key} className="row">
          <input
            type="checkbox"
            checked={!hidden.includes(key)}
            onChange={({ target }) =>
              onChange(target.checked ? hidden.filter((each) => each !== key) : [...hidden, key])
            }
          />
          {shortened(label)}
        </label>
      ))}
    </fieldset>
  );
}

export function TableDialog({ editing, pin }: { editing: Editing; pin: Pin }) {
  const { preview, lastGood, error, busy } = useTablePreview(pin);
  const original = lastGood?.original;
  const edits = pin.table ?? {};
  const edit = (changes: TableEdits) =>
    editFigure(editing, { ...pin, table: { ...edits, ...changes } });
  const names = original ? [...new Set(rowNames(original))] : [];
  const values =
    original?.columns.filter((column) => !namingColumns(original).includes(column)) ?? [];
  const rows = (
    <Ticks
      legend={edits.transposed ? "Columns" : "Rows"}
      items={names.slice(0, MOST_LISTED).map((name) => [name, name])}
      hidden={edits.hiddenRows}
      onChange={(hiddenRows) => edit({ hiddenRows })}
    />
  );
  const exports: Record<string, FileKind[]> = { "LaTeX and texts": ["text"], CSV: ["data"] };
  return (
    <Sheet title="Export" size="wide" onClose={closeExport}>
      <div className="export" aria-busy={busy}>
        <div className="settings stack">
          <TextBox
            label="Name"
            wide
            value={pin.name}
            onChange={(name) => editFigure(editing, { ...pin, name })}
          />
          <TextBox
            label="Your own caption"
            wide
            value={edits.caption ?? ""}
            onChange={(caption) => edit({ caption })}
          />
          <Choice
            label="Width"
            value={pin.style.width > WIDEST_COLUMN ? "The whole page" : "One column"}
            options={["One column", "The whole page"]}
            onChange={(name) =>
              editFigure(editing, { ...pin, style: { ...pin.style, ...WIDTHS[name] } })
            }
          />
          {original && !original.rowStyles && (
            <label className="row">
              <input
                type="checkbox"
                checked={edits.transposed ?? false}
                onChange={({ target }) => edit({ transposed: target.checked })}
              />
              A measure to a row, in one unit
            </label>
          )}
          {edits.maxRows !== undefined && (
            <NumberBox
              label="Rows at most"
              value={edits.maxRows}
              min={1}
              max={10_000}
              whole
              onChange={(maxRows) => edit({ maxRows })}
            />
          )}
          {!edits.transposed && rows}
          <Ticks
            legend={edits.transposed ? "Rows" : "Columns"}
            items={values.map(({ key, label }) => [key, label])}
            hidden={edits.hiddenColumns}
            onChange={(hiddenColumns) => edit({ hiddenColumns })}
          />
          {edits.transposed && rows}
        </div>
        <div className="stack">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <section className="paper" tabIndex={0} aria-label="Preview">
            {preview ? <PrintedTable table={preview.table} /> : !error && <p>Making the table…</p>}
          </section>
          <Warnings
            messages={[...(error ? [error] : []), ...(preview?.warnings ?? [])]}
            className="warning"
            role="alert"
          />
          <div className="row">
            {Object.entries(exports).map(([name, kinds]) => (
              <button
                key={name}
                type="button"
                className="button"
                disabled={busy || !preview}
                onClick={() => saveFiles([pin], kinds, preview?.warnings).catch(notify)}
              >
                {name}
              </button>
            ))}
            <button type="button" className="button primary end" onClick={closeExport}>
              Done
            </button>
          </div>
          {preview && <Texts texts={preview.texts} />}
        </div>
      </div>
    </Sheet>
  );
}
