import { type ReactNode, useState } from "react";
import type { findingsAndOthers } from "../../figures/findings";
import { analysisById } from "../../project/catalogue";
import { session } from "../../workers/client";
import { FigureCards } from "../chart/FigureCard";
import { TableCard } from "../components/DataTable";
import { download, downloadName } from "../components/download";
import { Findings } from "../components/Findings";
import { RunForm } from "../components/RunForm";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { PageBar } from "../components/ViewLinks";
import { notify } from "../state/notices";
import { shownRuns, useFirstRuns } from "../state/runs";
import { useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";
import { useView } from "../state/views";
import { PoliciesField } from "./PoliciesField";

interface Props {
  analysisId: "sweep" | "sizing" | "repeats" | "batch";
  /** How many figures stand in a row. */
  across: 2 | 3;
  options?: ReactNode;
}

/** An experiment's page: findings, then figures, then tables. */
function Experiment({ analysisId, across, options }: Props) {
  useFirstRuns(analysisId, [useView(analysisId).parameters]);
  const shown = usePresentation(analysisId);
  const {
    findings,
    others = [],
    paper = [],
  } = shown.tables as Partial<ReturnType<typeof findingsAndOthers>>;
  const [conflict, setConflict] = useState("");
  const form = (
    <>
      <RunForm
        analysis={analysisById(analysisId)}
        initial={shownRuns(useTrace(), analysisId)[0]?.parameters}
        controls={{
          policies: (value) => (
            <PoliciesField analysisId={analysisId} initial={value} onConflict={setConflict} />
          ),
        }}
      />
      {conflict && (
        <p className="warning" role="alert">
          {conflict}
        </p>
      )}
    </>
  );
  const controls = (
    <>
      <PageBar>{options}</PageBar>
      <RunPanel analysisId={analysisId} form={form} />
    </>
  );
  return (
    <View shown={shown} controls={controls}>
      <Findings table={findings} />
      {paper.map((table) => (
        <TableCard key={table.id} table={table} />
      ))}
      <div className="grid sixths">
        <FigureCards figures={shown.figures.all} className={`span-${6 / across} roomy`} />
      </div>
      {others.map((table) => (
        <TableCard key={table.id} table={table} />
      ))}
    </View>
  );
}

export const SweepView = () => <Experiment analysisId="sweep" across={3} />;
export const SizingView = () => <Experiment analysisId="sizing" across={2} />;
export const RepeatsView = () => (
  <Experiment analysisId="repeats" across={2} options={<SaveResampled />} />
);
export const BatchView = () => <Experiment analysisId="batch" across={2} />;

/** Saves the resampled workload that the first repeat would use. */
function SaveResampled() {
  const trace = useTrace();
  const seed = Number(shownRuns(trace, "repeats")[0]?.parameters.seed ?? 1);
  async function save() {
    const { content } = await session.write(trace.id, [], { to: "swf", resample: seed });
    download(content, downloadName(trace.info.name, `resampled-${seed}`, "swf"));
  }
  return (
    <button type="button" className="button" onClick={() => save().catch(notify)}>
      Save a resampled workload (seed {seed})
    </button>
  );
}
