import { useRef } from "react";
import { analysisById } from "../../project/catalogue";
import { FigureCards } from "../chart/FigureCard";
import { ActionMenu } from "../components/ActionMenu";
import { TableCard } from "../components/DataTable";
import { Findings } from "../components/Findings";
import { RunForm } from "../components/RunForm";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { PageBar } from "../components/ViewLinks";
import { shownRuns, useFirstRuns } from "../state/runs";
import { useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";

export function ChangeView() {
  useFirstRuns("change", [{}]);
  const shown = usePresentation("change");
  const { findings, effects, configuration } = shown.tables;
  const examples = shown.menus?.find(({ name }) => name === "examples")?.choices ?? [];
  const form = (
    <RunForm
      analysis={analysisById("change")}
      initial={shownRuns(useTrace(), "change")[0]?.parameters}
      controls={{ changes: (value) => <ChangesField initial={value} examples={examples} /> }}
    />
  );
  const controls = (
    <>
      <PageBar />
      <RunPanel analysisId="change" form={form} />
    </>
  );
  return (
    <View shown={shown} controls={controls}>
      <Findings table={findings} />
      <div className="grid">
        <FigureCards figures={shown.figures.effects} className="span-2 roomy" />
      </div>
      <TableCard table={configuration} />
      <TableCard table={effects} />
    </View>
  );
}

/** The changes as text, with a menu that adds one written for this cluster. */
function ChangesField({ initial, examples }: { initial: string; examples: [string, string][] }) {
  const input = useRef<HTMLInputElement>(null);
  function add(change: string): void {
    if (input.current)
      input.current.value = [input.current.value.trim(), change].filter(Boolean).join("; ");
  }
  return (
    <div className="row">
      <input
        ref={input}
        name="changes"
        aria-label="Changes"
        className="string wide"
        placeholder="one more node"
        autoComplete="off"
        defaultValue={initial}
      />
      {examples.length > 0 && (
        <ActionMenu
          label="Add a change"
          className="button"
          actions={examples.map(([change, label]) => ({ label, run: () => add(change) }))}
        >
          Add
        </ActionMenu>
      )}
    </div>
  );
}
