import { useState } from "react";
import type { Analysis } from "../../contracts/analysis";
import { rowsIn, rowsOf, type StudyTable, type TableRow } from "../../contracts/study-tables";
import type { Row } from "../../figures/table";
import { STUDIES } from "../../project/catalogue";
import { listed } from "../../trace/format";
import { EditButton, RowsEditor } from "../components/RowsEditor";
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
  const saved = useDocument(({ tables }) => tables?.[table.id]);
  return (
    <div className="row shared-table">
      <span className="quiet">
        {table.title}: {saved === undefined ? "default values" : "your own"}
      </span>
      <EditButton
        title={table.title}
        editor={(close) => <Editor study={study} table={table} saved={saved} onClose={close} />}
      />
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
  const [rows] = useState(() => draftOf(table, saved));
  const users = STUDIES.filter((each) => each.study?.tables.includes(table)).map(
    ({ title }) => `"${title}"`,
  );

  function keep(rows?: TableRow[]): void {
    const action = newAction(`Edit ${table.title}`);
    setTable(action, table, rows);
    void runAgain(trace, study.id, action);
  }

  return (
    <RowsEditor
      title={table.title}
      columns={[{ key: "name", label: "Name" }, ...table.fields]}
      rows={rows}
      onSave={(draft) => keep(rowsOf(table, draft, "the table"))}
      reset={{ label: "Back to defaults", run: () => keep() }}
      onClose={onClose}
    >
      Saved with the project, for {listed.format(users)}. An empty cell takes a default value. A
      file with such headings can also be dropped on the study.
    </RowsEditor>
  );
}
