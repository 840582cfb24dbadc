import { useEffect, useRef, useState } from "react";
import { listed } from "../../trace/format";
import { showNotice } from "../state/notices";
import { shownRuns } from "../state/runs";
import { useTrace } from "../state/traces";
import { conflictIn, formFor } from "./my-runs";

interface Props {
  analysisId: string;
  initial: string;
  /** Called with the reason why the policies cannot be compared, or "". A conflict blocks the form. */
  onConflict(reason: string): void;
}

export function PoliciesField({ analysisId, initial, onConflict }: Props) {
  const [text, setText] = useState(initial);
  const input = useRef<HTMLInputElement>(null);
  const runs = shownRuns(useTrace(), "simulate");
  const fieldOf = (name: string) =>
    input.current?.form?.elements.namedItem(name) as HTMLInputElement | null | undefined;

  useEffect(() => {
    const form = input.current?.form;
    function check() {
      const conflict = conflictIn(analysisId, text, fieldOf("parameter")?.value ?? "");
      input.current?.setCustomValidity(conflict);
      onConflict(conflict);
    }
    check();
    form?.addEventListener("change", check);
    return () => form?.removeEventListener("change", check);
  });

  function takeRuns() {
    const { policies, ...shared } = formFor(analysisId, runs);
    setText(policies);
    for (const [name, value] of Object.entries(shared)) {
      const field = fieldOf(name);
      if (field) field.value = value;
    }
    const stale = runs.filter(({ outOfDate }) => outOfDate).map(({ label }) => label);
    if (stale.length > 0)
      showNotice(
        `${listed.format(stale)} ran under other rules. An experiment uses those in force now.`,
      );
  }

  return (
    <div className="row">
      <input
        ref={input}
        name="policies"
        aria-label="Policies"
        className="string"
        placeholder="auto"
        autoComplete="off"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {runs.length > 0 && (
        <button
          type="button"
          className="link"
          title="Take the runs on the page Policies, with their machines and loads"
          onClick={takeRuns}
        >
          Use my runs
        </button>
      )}
    </div>
  );
}
