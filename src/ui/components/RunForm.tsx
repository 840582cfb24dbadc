import type { SyntheticEvent } from "react";
import type { Analysis, Parameters } from "../../result/analysis";
import { type Parameter, parametersOf } from "../../result/parameters";
import { startRuns, useIsRunning } from "../state/runs";
import { useTrace } from "../state/traces";

/** A form made from an analysis's declaration. The worker checks what is typed. */
export function RunForm({ analysis, initial }: { analysis: Analysis; initial?: Parameters }) {
  const { id } = useTrace();
  const running = useIsRunning(analysis.id);

  function submit(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    const typed = Object.fromEntries(new FormData(event.currentTarget)) as Parameters;
    void startRuns(id, analysis.id, [typed]);
  }

  return (
    <form className="fields" aria-label={`${analysis.title} parameters`} onSubmit={submit}>
      {parametersOf(analysis).map((parameter) => {
        const value = initial?.[parameter.name] ?? parameter.default ?? "";
        return <Field key={`${parameter.name} ${value}`} parameter={parameter} value={value} />;
      })}
      <button type="submit" className="button primary" disabled={running}>
        Run
      </button>
    </form>
  );
}

function Field({ parameter, value }: { parameter: Parameter; value: string | number }) {
  const { name, label, help, unit, enum: choices } = parameter;
  const control = { name, defaultValue: value, "aria-label": label };
  return (
    <div className="field" title={help}>
      <span>{unit === "duration" ? `${label} (s)` : label}</span>
      {choices ? (
        <select {...control}>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input {...control} placeholder={String(parameter.default ?? "auto")} autoComplete="off" />
      )}
    </div>
  );
}
