import { groups } from "d3-array";
import { type Analysis, runsOn } from "../../contracts/analysis";
import { STUDIES } from "../../project/catalogue";
import { linkTo, useRoute } from "../state/route";
import { useTrace } from "../state/traces";

const REMARKS: Record<string, string> = {
  "Illustrative models":
    "Traces hold few of their inputs, so these show a trade-off and predict nothing.",
};

/** Lists the studies. Those that can run on the open trace are links. */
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

function Entry({ study: analysis }: { study: Analysis }) {
  const { id: view, title, question, study } = analysis;
  const route = useRoute();
  const {
    info: { kind },
    fields,
  } = useTrace();
  const labels = fields.map(({ label }) => label);
  const isOffered = runsOn(analysis, kind);
  return (
    <li className="card">
      <span className="quiet">{title}</span>
      <h3>{isOffered ? <a href={linkTo({ ...route, view })}>{question}</a> : question}</h3>
      <p className="quiet">
        {isOffered
          ? `After ${study?.after}.`
          : `It needs a job trace. Open one${kind === "series" && study?.suits?.(labels) ? ", and it can use this series too" : ""}.`}
      </p>
    </li>
  );
}
