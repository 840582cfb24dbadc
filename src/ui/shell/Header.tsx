import { useState } from "react";
import { counted } from "../../result/format";
import { describeAccount } from "../../result/row-account";
import { ActionMenu } from "../components/ActionMenu";
import { closeTrace, openSources } from "../state/opening";
import { linkTo, useRoute, VIEWS, type ViewId } from "../state/route";
import { activate, useTrace, useWork } from "../state/traces";
import { chooseFiles } from "./FileInput";
import ProjectButtons from "./ProjectButtons";
import { TraceDialog } from "./TraceDialog";

export function Header() {
  const active = useTrace();
  const { id, info } = active;
  const open = useWork((state) => state.open);
  const route = useRoute();
  const [showsDetails, setShowsDetails] = useState(false);
  const others = open.filter((trace) => trace.id !== id);
  const actions = [
    ...others.map((trace) => ({
      label: `Switch to ${trace.info.name} (${counted(trace.traceJobs, "job")})`,
      run: () => activate(trace.id),
    })),
    { label: "About this trace", run: () => setShowsDetails(true) },
    { label: "Open another trace", run: chooseFiles },
    { label: "Open the synthetic sample", run: () => openSources(["sample"]) },
    { label: "Close this trace", run: () => closeTrace(active) },
  ];
  const needsALook = info.rows.leftOut.length > 0 || info.warnings.length > 0;
  return (
    <div className="header">
      <h1>Queuelore</h1>
      <ActionMenu className="button trace-name" label={`Trace: ${info.name}`} actions={actions}>
        <span>{info.name}</span>
      </ActionMenu>
      {info.synthetic && <span className="badge">Synthetic</span>}
      <nav aria-label="Views">
        {Object.entries(VIEWS).map(([view, title]) => (
          <a
            key={view}
            href={linkTo({ ...route, view: view as ViewId })}
            aria-current={view === route.view && "page"}
          >
            {title}
          </a>
        ))}
      </nav>
      <button
        type="button"
        className={`link account ${needsALook ? "warning" : ""}`}
        onClick={() => setShowsDetails(true)}
      >
        {describeAccount(info.rows)}
        {info.warnings.length > 0 && `, ${counted(info.warnings.length, "warning")}`}
        {info.credit && <span> · Credit: {info.credit}</span>}
      </button>
      <ProjectButtons />
      {showsDetails && <TraceDialog onClose={() => setShowsDetails(false)} />}
    </div>
  );
}
