import { type ReactNode, type SyntheticEvent, useState } from "react";
import type { Analysis, Parameters } from "../../contracts/analysis";
import {
  defaultParameters,
  isSameValue,
  type Parameter,
  parametersOf,
  toText,
} from "../../contracts/parameters";
import { startRuns, useIsRunning } from "../state/runs";
import { useTrace } from "../state/traces";
import { Field } from "./Field";

/** Takes the initial value. It must render an input with the parameter's name. */
type Control = (value: string) => ReactNode;

interface Props {
  analysis: Analysis;
  initial?: Parameters;
  /** Custom inputs, by parameter name. */
  controls?: Record<string, Control>;
}

export const formValues = (form: HTMLFormElement) =>
  Object.fromEntries(new FormData(form)) as Parameters;

/** A form made from an analysis's declaration. The worker checks what is typed. */
export function RunForm({ analysis, initial = {}, controls }: Props) {
  const { id } = useTrace();
  const running = useIsRunning(analysis.id);
  const initialDefaults = defaultParameters(analysis, initial);
  const [defaults, setDefaults] = useState(initialDefaults);
  const parameters = parametersOf(analysis, defaults).filter(({ shown }) => shown !== "never");
  const isChanged = ({ name }: Parameter) =>
    name in initial && !isSameValue(initial[name], initialDefaults[name]);
  const [showsAll, setShowsAll] = useState(
    parameters.some((each) => each.shown && isChanged(each)),
  );

  function submit(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    void startRuns(id, analysis.id, [formValues(event.currentTarget)]);
  }

  function fieldOf(parameter: Parameter) {
    const { name, shown } = parameter;
    // Leave a policy's implied defaults empty, so that they change when the policy does.
    const keepsValue = parameter.default !== undefined || isChanged(parameter);
    const value = (keepsValue ? initial[name] : undefined) ?? parameter.default ?? "";
    return (
      <Field
        key={`${name} ${value}`}
        parameter={parameter}
        value={value}
        impliedDefault={defaults[name]}
        hidden={shown && !showsAll}
      >
        {controls?.[name]?.(toText(value, parameter))}
      </Field>
    );
  }

  const advanced = parameters.filter(({ shown }) => shown);
  return (
    <form
      className="fields"
      aria-label={`${analysis.title} parameters`}
      onSubmit={submit}
      onChange={({ currentTarget }) =>
        setDefaults(defaultParameters(analysis, formValues(currentTarget)))
      }
    >
      {[...parameters.filter(({ shown }) => !shown), ...advanced].map(fieldOf)}
      {advanced.length > 0 && (
        <button
          type="button"
          className="button"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? "Fewer" : "More"}
        </button>
      )}
      <button type="submit" className="button primary" disabled={running}>
        Run
      </button>
    </form>
  );
}
