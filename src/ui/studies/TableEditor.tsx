import { type SyntheticEvent, useState } from "react";
import type { Analysis } from "../../contracts/analysis";
import { rowsIn, rowsOf, type StudyTable, type TableRow } from "../../contracts/study-tables";
import type { Row } from "../../figures/table";
import { STUDIES } from "../../project/catalogue";
import { messageOf } from "../../trace/errors";
import { listed } from "../../trace/format";
import { Sheet } from "../components/Sheet";
import { chooseFiles } from "../shell/FileInput";
import { newAction, useDocument } from "../state/history";
import { runAgain } from "../state/runs";
import { setTable } from "../state/studies";
import { useTrace } from "../state/traces";

interface Props {
  study: Analysis;
  table: StudyTable;
}

/** A table that studies share, with the button that opens it. */
export function TableEditor({ study, table }: Props) {
  const [isOpen, setIsOpen] = useState(false);
  const saved = useDocument(({ tables }) => tables?.[table.id]);
  return (
    <div className="row shared-table">
      <span className="quiet">
        {table.title}: {saved === undefined ? "default values" : "your own"}
      </span>
      <button
        type="button"
        className="button"
        aria-label={`Edit ${table.title}`}
        onClick={() => setIsOpen(true)}
      >
        Edit
      </button>
      {isOpen && (
        <Editor study={study} table={table} saved={saved} onClose={() => setIsOpen(false)} />
      )}
    </div>
  );
}

/** The rows as editable text. Falls back to the default rows if the saved ones are invalid. */
function draftOf(table: StudyTable, saved?: Row[]): Record<string, string>[] {
  try {
    return rowsIn(table, saved).map((row) =>
      Object.fromEntries(
        Object.entries(row).map(([key, cell]) => [key, Number.isNaN(cell) ? "" : `${cell}`]),
      ),
    );
  } catch {
    return draftOf(table);
  }
}

function Editor({ study, table, saved, onClose }: Props & { saved?: Row[]; onClose: () => void }) {
  const trace = useTrace();
  const [draft, setDraft] = useState(() => draftOf(table, saved));
  const [fault, setFault] = useState("");
  const columns = [{ key: "name", label: "Name" }, ...table.fields];
  const users = STUDIES.filter((each) => each.study?.tables.includes(table)).map(
    ({ title }) => `"${title}"`,
  );

  function keep(rows?: TableRow[]): void {
    const action = newAction(`Edit ${table.title}`);
    setTable(action, table, rows);
    void runAgain(trace, study.id, action);
    onClose();
  }

  function save(event?: SyntheticEvent) {
    event?.preventDefault();
    try {
      keep(rowsOf(table, draft, "the table"));
    } catch (error) {
      setFault(messageOf(error));
    }
  }

  const isEdited = JSON.stringify(draft) !== JSON.stringify(draftOf(table, saved));
  return (
    <Sheet title={table.title} size="broad" onClose={isEdited ? () => save() : onClose}>
      <p className="quiet">
        Saved with the project, for {listed.format(users)}. An empty cell takes a default value. A
        file with such headings can also be dropped on the study.
      </p>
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
            {Array.from(draft.entries(), ([place, row]) => (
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
          <button
            type="button"
            className="button"
            onClick={() => {
              onClose();
              chooseFiles();
            }}
          >
            Open a file
          </button>
          <button type="button" className="button" onClick={() => keep()}>
            Back to defaults
          </button>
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
