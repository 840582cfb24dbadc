import type { Analysis } from "../../contracts/analysis";
import type { Table } from "../../figures/table";
import { counted, inSentence } from "../../trace/format";
import { Card } from "../components/Card";
import { TableExport } from "../components/TableExport";
import { chooseFiles } from "../shell/FileInput";
import { candidatesFor } from "../state/run-inputs";
import { shownRuns } from "../state/runs";
import { closeTraces } from "../state/sources";
import { runOnSeries } from "../state/studies";
import { useTrace, useWork } from "../state/traces";

/** Where each of a study's inputs comes from. */
export function Sources({ study, table }: { study: Analysis; table?: Table }) {
  const exporter = table && (
    <TableExport
      id={table.id}
      title={table.title}
      rowCount={table.rows.length}
      table={() => table}
    />
  );
  return (
    <Card title="Inputs" tools={exporter}>
      <ul className="sources">
        {table?.rows
          .filter(({ parameter }) => parameter === null)
          .map(({ input, standing, detail }) => (
            <li key={`${input} ${standing}`}>
              <span className={`badge ${standing}`}>{standing}</span> <strong>{input}:</strong>{" "}
              <span className="quiet">{detail}.</span>
            </li>
          ))}
      </ul>
      {study.study?.suits && <SeriesChoice study={study} />}
    </Card>
  );
}

function SeriesChoice({ study }: { study: Analysis }) {
  const trace = useTrace();
  const candidates = candidatesFor(
    study,
    trace.id,
    useWork((work) => work.open),
  );
  const { inputs = [] } = shownRuns(trace, study.id)[0] ?? {};
  const used = candidates.filter(({ id }) => inputs.some(({ source }) => source === id));
  const choose = (series: typeof used) => runOnSeries(trace, study, series);
  if (candidates.length === 0)
    return (
      <p className="quiet">
        <button type="button" className="button" onClick={chooseFiles}>
          Open series
        </button>{" "}
        or drop them here. It takes {inSentence(Object.values(study.inputs)[1])}.
      </p>
    );
  return (
    <details className="series-choice">
      <summary>
        Uses {used.length} of {counted(candidates.length, "other open series", "other open series")}
      </summary>
      <div className="row">
        <button type="button" className="button" onClick={() => choose(candidates)}>
          Use all
        </button>
        <button type="button" className="button" onClick={() => choose([])}>
          Use none
        </button>
        <button type="button" className="button" onClick={() => closeTraces(candidates)}>
          Close all
        </button>
      </div>
      {candidates.map((each) => (
        <label key={each.id} className="row">
          <input
            type="checkbox"
            checked={used.includes(each)}
            onChange={() =>
              choose(candidates.filter((other) => used.includes(other) !== (other === each)))
            }
          />
          {each.info.name}
        </label>
      ))}
    </details>
  );
}
