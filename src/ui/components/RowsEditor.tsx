import { type ReactNode, type SyntheticEvent, useState } from "react";
import { messageOf } from "../../trace/errors";
import { counted } from "../../trace/format";
import { chooseFiles } from "../shell/FileInput";
import { Sheet } from "./Sheet";

export type Draft = Record<string, string | undefined>[];

/** Of a longer table, the editor shows only those that a search finds. */
const MOST_SHOWN = 100;

interface Props {
  title: string;
  columns: { key: string; label: string }[];
  rows: Draft;
  /** Says what the table is for. */
  children: ReactNode;
  /** It throws to refuse the rows. */
  onSave(rows: Draft): void;
  reset: { label: string; run(): void };
  onClose(): void;
}

/** The button that opens a table's editor. `editor` is given the way to close it. */
export function EditButton({
  title,
  editor,
}: {
  title: string;
  editor(close: () => void): ReactNode;
}) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className="button"
        aria-label={`Edit ${title}`}
        onClick={() => setIsOpen(true)}
      >
        Edit
      </button>
      {isOpen && editor(() => setIsOpen(false))}
    </>
  );
}

/** A sheet in which a table's cells are typed. Closing it saves the edits. */
export function RowsEditor({ title, columns, rows, children, onSave, reset, onClose }: Props) {
  const [draft, setDraft] = useState(rows);
  const [fault, setFault] = useState("");
  const [search, setSearch] = useState("");

  function save(event?: SyntheticEvent) {
    event?.preventDefault();
    try {
      onSave(draft);
      onClose();
    } catch (error) {
      setFault(messageOf(error));
    }
  }

  const isEdited = JSON.stringify(draft) !== JSON.stringify(rows);
  // A row that has been edited stays in sight, even if the search no longer finds it.
  const untouched = new Set(rows);
  const isFound = (row: Draft[number]) =>
    Object.values(row).some((cell) => cell?.toLowerCase().includes(search.trim().toLowerCase()));
  let found = 0;
  const shown = [...draft.entries()].filter(
    ([, row]) => !untouched.has(row) || (isFound(row) && ++found <= MOST_SHOWN),
  );
  const button = (label: string, run: () => void) => (
    <button
      type="button"
      className="button"
      onClick={() => {
        onClose();
        run();
      }}
    >
      {label}
    </button>
  );
  return (
    <Sheet title={title} size="broad" onClose={isEdited ? () => save() : onClose}>
      <p className="quiet">{children}</p>
      {rows.length > MOST_SHOWN && (
        <label className="row">
          Find among {counted(draft.length, "row")}
          <input type="search" value={search} onChange={({ target }) => setSearch(target.value)} />
        </label>
      )}
      <form className="stack table-editor" onSubmit={save}>
        <table>
          <thead>
            <tr>
              {columns.map(({ key, label }) => (
                <th key={key} scope="col">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(([place, row]) => (
              <tr key={place}>
                {columns.map(({ key, label }) => (
                  <td key={key}>
                    <input
                      aria-label={`${label}, row ${place + 1}`}
                      value={row[key] ?? ""}
                      onChange={({ target }) =>
                        setDraft(draft.with(place, { ...row, [key]: target.value }))
                      }
                    />
                  </td>
                ))}
                <td>
                  <button
                    type="button"
                    className="button"
                    aria-label={`Remove row ${place + 1}`}
                    onClick={() => setDraft(draft.toSpliced(place, 1))}
                  >
                    ×
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {fault && (
          <p className="warning" role="alert">
            {fault}
          </p>
        )}
        <div className="row">
          <button type="button" className="button" onClick={() => setDraft([...draft, {}])}>
            Add a row
          </button>
          {button("Open a file", chooseFiles)}
          {button(reset.label, reset.run)}
          <button type="button" className="button end" disabled={!isEdited} onClick={onClose}>
            Discard the edits
          </button>
          <button type="submit" className="button primary">
            Save and run
          </button>
        </div>
      </form>
    </Sheet>
  );
}
