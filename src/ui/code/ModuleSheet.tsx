import { useEffect, useState } from "react";
import { putModule } from "../../project/document";
import type { SavedModule } from "../../project/saved";
import { Choice, TextBox } from "../components/controls";
import { download } from "../components/download";
import { Sheet } from "../components/Sheet";
import { ManualLink } from "../components/ViewLinks";
import { agreeTo, isAgreed } from "../state/consent";
import { change, newAction, useDocument } from "../state/history";
import { changeModule, editModule, isFreeName, moduleName, newModule } from "../state/modules";
import { notify } from "../state/notices";
import { commitRoute, useRoute } from "../state/route";
import { startRuns } from "../state/runs";
import { activeTrace, traceById, useWork } from "../state/traces";
import { CodeEditor } from "./CodeEditor";

const KINDS = {
  policy: {
    analysis: "simulate",
    baselines: ["fcfs", "easy"],
    manual: "own-methods#a-policy-as-a-module",
  },
  predictor: {
    analysis: "forecast",
    baselines: ["last-two", "similar"],
    manual: "own-methods#a-predictor-as-a-module",
  },
};

/** The editor of the project's policies and predictors. */
export default function ModuleSheet({ name }: { name: string }) {
  const modules = useDocument((document) => document.modules) ?? [];
  const module = modules.find((each) => each.name === name);
  if (!module) return null;
  async function close() {
    editModule();
    if (module && (await isAgreed(module.text))) await agreeTo(module.text);
  }
  return (
    <Sheet title="Your code" size="wide" onClose={close}>
      <div className="fields">
        <Choice
          label="Module"
          value={name}
          options={modules.map((each) => each.name)}
          onChange={editModule}
        />
        {(["policy", "predictor"] as const).map((kind) => (
          <button
            key={kind}
            type="button"
            className="button"
            onClick={() => newModule(kind).catch(notify)}
          >
            New {kind}
          </button>
        ))}
      </div>
      <Editor key={modules.indexOf(module)} module={module} />
    </Sheet>
  );
}

function Editor({ module }: { module: SavedModule }) {
  const { name, kind, text } = module;
  const [action] = useState(newAction(`Edit ${name}`));
  const [typedName, setTypedName] = useState<string>();
  const [isRunning, setRunning] = useState(false);
  const [failure, setFailure] = useState<{ message: string; mark?: { line: number } }>();
  const hasLog = useWork(() => activeTrace()?.info.kind === "jobs");
  // Looks up an earlier consent, which edits then inherit.
  useEffect(() => void isAgreed(text), [text]);

  function rename() {
    const wanted = moduleName(typedName ?? name);
    setTypedName(undefined);
    if (typedName === undefined || wanted === name) return;
    if (isFreeName(wanted)) changeModule(module, { name: wanted }, action);
    else setFailure({ message: `There is a module called ${wanted} already.` });
  }

  async function run() {
    const { id = "", recipes = [] } = activeTrace() ?? {};
    const { analysis, baselines } = KINDS[kind];
    const hasRuns = recipes.some((each) => each.analysis === analysis);
    void agreeTo(text);
    setFailure(undefined);
    setRunning(true);
    const methods = [...(hasRuns ? [] : baselines), name];
    await startRuns(
      id,
      analysis,
      methods.map((method) => ({ [kind]: method })),
    );
    setRunning(false);
    const message = traceById(id)?.attempts[analysis];
    if (message === undefined) {
      editModule();
      useRoute.setState({ view: analysis });
      commitRoute();
    } else if (message) {
      const line = Number(/, line (\d+)/.exec(message)?.[1]);
      setFailure({ message, mark: line > 0 ? { line } : undefined });
    }
  }

  function remove() {
    editModule();
    change(`Remove ${name}`, putModule(name));
  }

  return (
    <>
      <CodeEditor
        label="Code"
        text={text}
        mark={failure?.mark}
        onChange={(typed) => changeModule(module, { text: typed }, action)}
      />
      {failure && (
        <p className="warning" role="alert">
          {failure.message}
        </p>
      )}
      <div className="fields">
        <TextBox label="Name" value={typedName ?? name} onChange={setTypedName} onBlur={rename} />
        <Choice
          label="It is a"
          value={kind}
          options={["policy", "predictor"]}
          onChange={(chosen) => changeModule(module, { kind: chosen }, action)}
        />
        <button
          type="button"
          className="button"
          onClick={() => download(new Blob([text], { type: "text/javascript" }), name)}
        >
          Download
        </button>
        <button type="button" className="button" onClick={remove}>
          Remove
        </button>
        <button
          type="button"
          className="button primary end"
          disabled={!hasLog || isRunning}
          title={hasLog ? undefined : "Open a job log first"}
          onClick={() => run().catch(notify)}
        >
          {isRunning ? "Running…" : "Run"}
        </button>
      </div>
      <p className="quiet">
        Edits are saved with the project as you type. The code runs in a sandbox, with no network
        and no access to your stored work.{" "}
        <ManualLink page={KINDS[kind].manual}>What it is given</ManualLink>
      </p>
    </>
  );
}
