import { type ReactNode, type SyntheticEvent, useState } from "react";
import type { Analysis, Parameters } from "../../contracts/analysis";
import {
  isSameValue,
  type Parameter,
  parametersOf,
  toText,
  usualParameters,
} from "../../contracts/parameters";
import { startRuns, useIsRunning } from "../state/runs";
import { useTrace } from "../state/traces";
import { Field } from "./Field";

/** Takes a parameter's first value, and must hold an input with the parameter's name. */
type Control = (value: string) => ReactNode;

interface Props {
  analysis: Analysis;
  initial?: Parameters;
  /** By parameter, what stands in for its plain input. */
  controls?: Record<string, Control>;
}

export const typedIn = (form: HTMLFormElement) =>
  Object.fromEntries(new FormData(form)) as Parameters;

/** A form made from an analysis's declaration. The worker checks what is typed. */
export function RunForm({ analysis, initial = {}, controls }: Props) {
  const { id } = useTrace();
  const running = useIsRunning(analysis.id);
  const usualAtFirst = usualParameters(analysis, initial);
  const [usual, setUsual] = useState(usualAtFirst);
  const parameters = parametersOf(analysis, usual).filter(({ shown }) => shown !== "never");
  const isChanged = ({ name }: Parameter) =>
    name in initial && !isSameValue(initial[name], usualAtFirst[name]);
  const [showsAll, setShowsAll] = useState(
    parameters.some((each) => each.shown && isChanged(each)),
  );

  function submit(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    void startRuns(id, analysis.id, [typedIn(event.currentTarget)]);
  }

  function fieldOf(parameter: Parameter) {
    const { name, shown } = parameter;
    // What a policy brings with it is left empty, so that another policy brings its own.
    const isOwn = parameter.default !== undefined || isChanged(parameter);
    const value = (isOwn ? initial[name] : undefined) ?? parameter.default ?? "";
    return (
      <Field
        key={`${name} ${value}`}
        parameter={parameter}
        value={value}
        usual={usual[name]}
        hidden={shown && !showsAll}
      >
        {controls?.[name]?.(toText(value, parameter))}
      </Field>
    );
  }

  const further = parameters.filter(({ shown }) => shown);
  return (
    <form
      className="fields"
      aria-label={`${analysis.title} parameters`}
      onSubmit={submit}
      onChange={({ currentTarget }) => setUsual(usualParameters(analysis, typedIn(currentTarget)))}
    >
      {[...parameters.filter(({ shown }) => !shown), ...further].map(fieldOf)}
      {further.length > 0 && (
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
