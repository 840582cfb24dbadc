import type { ReactNode, SyntheticEvent } from "react";
import type { Analysis, Parameters } from "../../result/analysis";
import { type Parameter, parametersOf } from "../../result/parameters";
import { startRuns, useIsRunning } from "../state/runs";
import { useTrace } from "../state/traces";

/** Takes a parameter's first value, and must hold an input with the parameter's name. */
type Control = (value: string) => ReactNode;

interface Props {
  analysis: Analysis;
  initial?: Parameters;
  /** By parameter, what stands in for its plain input. */
  controls?: Record<string, Control>;
}

/** A form made from an analysis's declaration. The worker checks what is typed. */
export function RunForm({ analysis, initial, controls }: Props) {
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
        const { name, label, help, unit } = parameter;
        return (
          <div key={`${name} ${value}`} className="field" title={help}>
            <span>{unit === "duration" ? `${label} (s)` : label}</span>
            {controls?.[name]?.(String(value)) ?? <Input parameter={parameter} value={value} />}
          </div>
        );
      })}
      <button type="submit" className="button primary" disabled={running}>
        Run
      </button>
    </form>
  );
}

function Input({ parameter, value }: { parameter: Parameter; value: string | number }) {
  const { name, label, enum: choices } = parameter;
  const control = { name, defaultValue: value, "aria-label": label };
  return choices ? (
    <select {...control}>
      {choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  ) : (
    <input
      {...control}
      className={parameter.type}
      placeholder={String(parameter.default ?? "auto")}
      autoComplete="off"
    />
  );
}
