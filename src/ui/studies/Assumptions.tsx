import { type SyntheticEvent, useState } from "react";
import type { Analysis, Parameters } from "../../contracts/analysis";
import { type Parameter, parametersOf, resolveParameters } from "../../contracts/parameters";
import type { Table } from "../../figures/table";
import { Card } from "../components/Card";
import { Field } from "../components/Field";
import { formValues } from "../components/RunForm";
import { shownRuns, startRuns, useIsRunning } from "../state/runs";
import { useTrace, waitingRuns } from "../state/traces";
import { useView } from "../state/views";
import { TableEditor } from "./TableEditor";

const SWEEP_PARAMETERS = ["sweep", "values"];

function matchesResult(study: Analysis, typed: Parameters, shown: Parameters): boolean {
  try {
    const resolved = resolveParameters(study, typed);
    return Object.keys(typed).every((name) => resolved[name] === shown[name]);
  } catch {
    return false;
  }
}

/** A study's form. It hides the parameters that the `inputs` table marks as unused. */
export function Assumptions({ study, inputs }: { study: Analysis; inputs?: Table }) {
  const trace = useTrace();
  const running = useIsRunning(study.id);
  const { parameters: savedParameters } = useView(study.id);
  const given =
    [...shownRuns(trace, study.id), ...waitingRuns(trace, study.id)].at(0)?.parameters ??
    savedParameters;
  const [resets, setResets] = useState(0);
  const [typed, setTyped] = useState<Parameters>();
  const parameters = parametersOf(study).filter(({ shown }) => shown !== "never");

  function submit(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    void startRuns(trace.id, study.id, [formValues(event.currentTarget)]);
  }

  async function reset() {
    await startRuns(trace.id, study.id, [{}]);
    setResets(resets + 1);
    setTyped(undefined);
  }

  function noteChange({ target, currentTarget }: SyntheticEvent<HTMLFormElement>) {
    // Clear the values when another parameter is chosen to sweep.
    if (target === currentTarget.elements.namedItem("sweep"))
      (currentTarget.elements.namedItem("values") as HTMLInputElement).value = "";
    setTyped(formValues(currentTarget));
  }

  const isUnused = (name: string) =>
    inputs?.rows.some(({ parameter, standing }) => parameter === name && standing === "unused");

  function fieldOf(parameter: Parameter) {
    const { name, enum: choices } = parameter;
    const value = given[name] ?? parameter.default ?? "";
    const offered =
      name === "sweep" ? choices?.filter((each) => each === value || !isUnused(each)) : choices;
    return (
      <Field
        key={`${name} ${value} ${resets}`}
        parameter={{ ...parameter, enum: offered }}
        value={value}
        hidden={isUnused(name)}
      />
    );
  }

  return (
    <Card title="Assumptions" className="assumptions">
      {study.study?.tables.map(
        (table) =>
          !isUnused(table.id) && <TableEditor key={table.id} study={study} table={table} />,
      )}
      <form aria-label={`${study.title} parameters`} onSubmit={submit} onChange={noteChange}>
        {parameters.filter(({ name }) => SWEEP_PARAMETERS.includes(name)).map(fieldOf)}
        <hr />
        {parameters.filter(({ name }) => !SWEEP_PARAMETERS.includes(name)).map(fieldOf)}
        <div className="actions">
          {typed && !running && !matchesResult(study, typed, given) && (
            <p className="warning" role="status">
              These settings have changed since the last run.
            </p>
          )}
          <div className="row">
            <button type="submit" className="button primary" disabled={running}>
              Run
            </button>
            <button type="button" className="button" disabled={running} onClick={reset}>
              Back to defaults
            </button>
          </div>
        </div>
      </form>
    </Card>
  );
}
