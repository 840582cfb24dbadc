import { type SyntheticEvent, useState } from "react";
import { sourceIn } from "../../project/document";
import type { Computed } from "../../project/saved";
import { messageOf } from "../../trace/errors";
import { namesIn } from "../../trace/expression/parse";
import { shortened } from "../../trace/format";
import { TextBox } from "../components/controls";
import { Sheet } from "../components/Sheet";
import { currentDocument } from "../state/history";
import { addColumn, removeColumn } from "../state/rules";
import { useTrace } from "../state/traces";

const tableName = (id: string) => shortened(sourceIn(currentDocument(), id)?.name ?? "a table");

const BLANK: Computed = { name: "", expression: "" };

/** A button, and the dialog in which columns are defined and removed. */
export function ComputedColumns({ className }: { className: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className={className} onClick={() => setOpen(true)}>
        Compute a column
      </button>
      {isOpen && (
        <Sheet title="Computed columns" onClose={() => setOpen(false)}>
          <Definitions />
        </Sheet>
      )}
    </>
  );
}

function Definitions() {
  const { id, computed, rules, fields, problems } = useTrace();
  const [draft, setDraft] = useState(BLANK);
  const [problem, setProblem] = useState("");
  const isUsed = (name: string) =>
    [...rules, ...computed].some(({ expression }) => namesIn(expression).includes(name));

  function add(event: SyntheticEvent) {
    event.preventDefault();
    setProblem("");
    addColumn(id, { name: draft.name.trim(), expression: draft.expression.trim() }).then(
      () => setDraft(BLANK),
      (error) => setProblem(messageOf(error)),
    );
  }

  return (
    <>
      {computed.map((column) => (
        <div key={column.name} className="row">
          <code>
            {shortened(column.name)} = {column.expression}
            {column.table && ` of ${tableName(column.table)}`}
          </code>
          {problems.has(column.expression) && (
            <span className="warning">Not computed: {problems.get(column.expression)}</span>
          )}
          <button
            type="button"
            className="button end"
            aria-label={`Remove the column ${column.name}`}
            title={isUsed(column.name) ? "A rule or another column uses it" : undefined}
            disabled={isUsed(column.name)}
            onClick={() => {
              removeColumn(id, column.name);
              if (!column.table) setDraft(column);
            }}
          >
            Remove
          </button>
        </div>
      ))}
      <form className="fields definition" onSubmit={add}>
        <TextBox
          label="Name"
          placeholder="used"
          value={draft.name}
          onChange={(name) => setDraft({ ...draft, name })}
        />
        <TextBox
          label="Expression"
          placeholder="runtime / requestedTime"
          value={draft.expression}
          onChange={(expression) => setDraft({ ...draft, expression })}
        />
        <button type="submit" className="button primary">
          Add
        </button>
      </form>
      {problem && (
        <p className="warning" role="alert">
          {problem}
        </p>
      )}
      <p className="quiet">
        A condition such as <code>wait &gt; 1h</code> gives a column of yes and no, to group or
        split by. To bring in columns from elsewhere, drop a table with job ids on the page. The
        fields are {fields.map(({ key }) => shortened(key)).join(", ")}.
      </p>
    </>
  );
}
