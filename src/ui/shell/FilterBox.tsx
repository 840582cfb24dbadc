import { type SyntheticEvent, useEffect, useId, useRef, useState } from "react";
import type { Clause } from "../../query/selection";
import { messageOf } from "../../trace/errors";
import { session } from "../../workers/client";
import { setClause, useRoute } from "../state/route";
import { useTrace } from "../state/traces";

function freeSource(): string {
  const taken = useRoute.getState().clauses.map(({ source }) => source);
  let source = "filter";
  for (let n = 2; taken.includes(source); n++) source = `filter${n}`;
  return source;
}

/** Adds a typed clause to the selection, or rewrites the one being `edited`. */
export function FilterBox({ edited, onDone }: { edited?: Clause; onDone: () => void }) {
  const trace = useTrace();
  const [text, setText] = useState(edited?.expression ?? "");
  const [problem, setProblem] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const helpId = useId();
  useEffect(() => {
    if (edited) input.current?.focus();
  }, [edited]);

  function finish() {
    setText("");
    setProblem("");
    onDone();
  }

  async function submit(event: SyntheticEvent) {
    event.preventDefault();
    const expression = text.trim();
    try {
      if (expression) await session.check(trace.id, expression);
      setClause(edited?.source ?? freeSource(), expression);
      finish();
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  const names = trace.fields.map(({ key }) => key).join(", ");
  return (
    <form className="filter" onSubmit={submit}>
      <input
        ref={input}
        aria-label="Filter"
        aria-invalid={problem !== ""}
        aria-describedby={helpId}
        placeholder={trace.info.kind === "jobs" ? "Filter, e.g. wait > runtime" : "Filter"}
        spellCheck={false}
        autoComplete="off"
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setProblem("");
        }}
        onKeyDown={({ key }) => key === "Escape" && finish()}
      />
      {problem ? (
        <p id={helpId} className="popup problem" role="alert">
          {problem}
        </p>
      ) : (
        <p id={helpId} className="popup help" hidden={text === ""}>
          Enter applies it. For example: <code>{'status == "failed" && runtime > 10min'}</code>
          <br />
          <span className="quiet">{names}</span>
        </p>
      )}
    </form>
  );
}
