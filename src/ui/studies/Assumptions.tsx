import { type SyntheticEvent, useState } from "react";
import type { Analysis } from "../../result/analysis";
import { type Parameter, parametersOf } from "../../result/parameters";
import { Card } from "../components/Card";
import { Field } from "../components/Field";
import { typedIn } from "../components/RunForm";
import { shownRuns, startRuns, useIsRunning } from "../state/runs";
import { useTrace } from "../state/traces";
import { useView } from "../state/views";

/** These say how the study is run, and not what it assumes. */
const RUNNING = ["sweep", "values", "repeats", "seed"];

/** A study's form. */
export function Assumptions({ study }: { study: Analysis }) {
  const trace = useTrace();
  const running = useIsRunning(study.id);
  const { parameters: shelved } = useView(study.id);
  const given = shownRuns(trace, study.id)[0]?.parameters ?? shelved;
  const [resets, setResets] = useState(0);
  const parameters = parametersOf(study).filter(({ shown }) => shown !== "never");

  function submit(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    void startRuns(trace.id, study.id, [typedIn(event.currentTarget)]);
  }

  async function reset() {
    await startRuns(trace.id, study.id, [{}]);
    setResets(resets + 1);
  }

  function fieldOf(parameter: Parameter) {
    const value = given[parameter.name] ?? parameter.default ?? "";
    return (
      <Field key={`${parameter.name} ${value} ${resets}`} parameter={parameter} value={value} />
    );
  }

  return (
    <Card title="Assumptions" className="assumptions">
      <form aria-label={`${study.title} parameters`} onSubmit={submit}>
        {parameters.filter(({ name }) => !RUNNING.includes(name)).map(fieldOf)}
        <hr />
        {RUNNING.flatMap((name) => parameters.filter((each) => each.name === name)).map(fieldOf)}
        <div className="row actions">
          <button type="submit" className="button primary" disabled={running}>
            Run
          </button>
          <button type="button" className="button" disabled={running} onClick={reset}>
            Back to defaults
          </button>
        </div>
      </form>
    </Card>
  );
}
