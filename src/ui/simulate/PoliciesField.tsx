import { useState } from "react";
import { analysisById } from "../../analysis/catalogue";
import { usualParameters } from "../../result/parameters";
import type { RunState } from "../../workers/client";
import { shownRuns } from "../state/runs";
import { useTrace } from "../state/traces";

/** As the parameter `policies` has it, less what an experiment sets for all its policies. */
function asContender({ label, parameters }: RunState, shared: string[]): string {
  const usual = usualParameters(analysisById("simulate"), parameters);
  const changes = Object.entries(parameters)
    .filter(([name, value]) => name !== "name" && value !== usual[name] && !shared.includes(name))
    .map((setting) => setting.join("="));
  const name = parameters.name || changes.length > 0 ? [`name=${label}`] : [];
  return [parameters.policy, ...name, ...changes].join(", ");
}

export function PoliciesField({ analysisId, initial }: { analysisId: string; initial: string }) {
  const [text, setText] = useState(initial);
  const shared = Object.keys(analysisById(analysisId).parameters.shape);
  const runs = [
    ...new Set(shownRuns(useTrace(), "simulate").map((run) => asContender(run, shared))),
  ];
  return (
    <div className="row">
      <input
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
          title="Take the runs on the page Policies"
          onClick={() => setText(runs.join("; "))}
        >
          Use my runs
        </button>
      )}
    </div>
  );
}
