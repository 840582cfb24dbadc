import { groups } from "d3-array";
import { type Analysis, runsOn } from "../../contracts/analysis";
import { unmetNeeds } from "../../contracts/study-needs";
import { rowsIn } from "../../contracts/study-tables";
import { STUDIES } from "../../project/catalogue";
import { listed } from "../../trace/format";
import { useDocument } from "../state/history";
import { linkTo, useRoute } from "../state/route";
import { inputsFor } from "../state/run-inputs";
import { shownRuns } from "../state/runs";
import { useTrace, useWork } from "../state/traces";

const REMARKS: Record<string, string> = {
  "Illustrative models": "Logs hold few of their inputs, so these mostly show how a method works.",
};

/** Lists the studies, and says which can be answered from what is open. */
export function Gallery() {
  return (
    <div className="view stack">
      {groups(STUDIES, ({ study }) => study?.heading ?? "").map(([heading, studies]) => (
        <section key={heading} className="gallery stack" aria-label={heading}>
          <div className="row">
            <h2>{heading}</h2>
            <span className="quiet">{REMARKS[heading]}</span>
          </div>
          <ul className="grid">
            {studies.map((study) => (
              <Entry key={study.id} study={study} />
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

function useUnmetNeeds(study: Analysis) {
  const trace = useTrace();
  const tables = useDocument((document) => document.tables);
  // Series that are opened or closed change the answer.
  useWork((work) => work.open);
  return unmetNeeds(study, {
    kind: trace.info.kind,
    isSynthetic: Boolean(trace.info.synthetic),
    recorded: trace.recorded,
    hasSeries: inputsFor(trace.id, study.id).length > 0,
    parameters: shownRuns(trace, study.id)[0]?.parameters ?? {},
    rowsOf: (table) => rowsIn(table, tables?.[table.id]),
  });
}

function Entry({ study: analysis }: { study: Analysis }) {
  const { id: view, title, question, study } = analysis;
  const route = useRoute();
  const { info, fields } = useTrace();
  const unmet = useUnmetNeeds(analysis);
  if (!runsOn(analysis, info.kind)) {
    const suits = info.kind === "series" && study?.suits?.(fields.map(({ label }) => label));
    return (
      <li className="card">
        <span className="quiet">{title}</span>
        <h3>{question}</h3>
        <p className="quiet">
          It needs a job trace. Open one{suits ? ", and it can use this series too" : ""}.
        </p>
      </li>
    );
  }
  return (
    <li className="card">
      <span className="quiet">
        {title}, after {study?.after}
      </span>
      <h3>
        <a href={linkTo({ ...route, view })}>{question}</a>
      </h3>
      {unmet.length === 0 ? (
        <p className="quiet">
          <span className="badge measured">Can be answered</span> from what is open.
        </p>
      ) : (
        <p className="quiet">
          <span className="badge">Demonstration only</span>{" "}
          {unmet.every(({ how }) => how)
            ? `A finding needs ${listed.format(unmet.map(({ input }) => input))}.`
            : `No log records the ${unmet[0].input}.`}
        </p>
      )}
    </li>
  );
}
