import { useState } from "react";
import { counted, NOUNS } from "../../trace/format";
import { ActionMenu } from "../components/ActionMenu";
import { HelpLink, SectionLinks } from "../components/ViewLinks";
import { ImportReport } from "../import/ImportReport";
import { SaveJobs } from "../import/SaveJobs";
import { openSample } from "../state/opening";
import { merge, openSeparately } from "../state/rereading";
import { closeTraces } from "../state/sources";
import { activate, filesOf, useTrace, useWork } from "../state/traces";
import { chooseFiles, chooseFolder } from "./FileInput";
import ProjectButtons from "./ProjectButtons";

export function Header() {
  const active = useTrace();
  const { id, info } = active;
  const open = useWork((state) => state.open);
  const [shown, setShown] = useState<"report" | "save">();
  const hasJobs = info.kind === "jobs";
  const others = open.filter((trace) => trace.id !== id);
  const mergeable = others.filter(
    (trace) => !trace.info.synthetic && trace.info.format === info.format,
  );
  const actions = [
    { label: "About this trace", run: () => setShown("report") },
    ...(hasJobs ? [{ label: "Save the selected jobs…", run: () => setShown("save") }] : []),
    ...(hasJobs ? mergeable : []).map((trace) => ({
      label: `Merge with ${trace.info.name}`,
      run: () => merge(active, trace),
    })),
    ...(filesOf(id).flatMap(({ entries }) => entries ?? "").length > 1
      ? [{ label: "Open its files apart", run: () => openSeparately(active) }]
      : []),
    { label: "Open another trace", run: chooseFiles },
    { label: "Open a folder", run: chooseFolder },
    { label: "Open the synthetic sample", run: openSample },
    { label: "Close this trace", run: () => closeTraces([active]) },
    ...others.map((trace) => ({
      label: `Switch to ${trace.info.name} (${counted(trace.traceJobs, NOUNS[trace.info.kind].row)})`,
      run: () => activate(trace.id),
    })),
  ];
  return (
    <div className="header">
      <h1>Queuelore</h1>
      <ActionMenu className="button trace-name" label={`Trace: ${info.name}`} actions={actions}>
        <span>{info.name}</span>
      </ActionMenu>
      {info.synthetic && <span className="badge">Synthetic</span>}
      {others.length > 0 && <span className="quiet open-count">{open.length} open</span>}
      <SectionLinks />
      <div className="row end">
        <ProjectButtons />
        <HelpLink />
      </div>

      {shown === "report" && <ImportReport onClose={() => setShown(undefined)} />}
      {shown === "save" && <SaveJobs onClose={() => setShown(undefined)} />}
    </div>
  );
}
