import { useState } from "react";
import { describeChange, headlinesOf, type ReportSummary } from "../../figures/report";
import { momentsIn } from "../../trace/expression/moments";
import { formatValue, shortened, withShortWords } from "../../trace/format";
import { FigureCards } from "../chart/FigureCard";
import { Card } from "../components/Card";
import { TableCard } from "../components/DataTable";
import { View } from "../components/View";
import { ImportReport } from "../import/ImportReport";
import { Warnings } from "../shell/Messages";
import { type OpenTrace, useTrace } from "../state/traces";
import { useIsPending } from "../state/use-deferred-parts";
import { usePresentation } from "../state/use-presentation";
import { ReportActions } from "./ReportActions";
import { ReportForm } from "./ReportForm";

/** Periods start at midnight, which is wrong for most sites while the time zone is UTC. */
function ZonePrompt() {
  const { clock, settings, info } = useTrace();
  const [isOpen, setOpen] = useState(false);
  if (info.synthetic || clock.origin === null || clock.zone !== "UTC" || settings.zone) return null;
  return (
    <>
      <button type="button" className="button" onClick={() => setOpen(true)}>
        Set the time zone
      </button>
      {isOpen && <ImportReport onClose={() => setOpen(false)} />}
    </>
  );
}

export function ReportView() {
  const trace = useTrace();
  const shown = usePresentation("report");
  const { report, figures, tables, notes = [] } = shown;
  const warnings = report?.warnings ?? dateRuleWarnings(trace);
  const controls = (
    <section className="card run-panel stack report-head" aria-label="About the report">
      <div className="row">
        <h2>{report?.period ?? "Usage report"}</h2>
        <span className="quiet">{report?.dates}</span>
        <ZonePrompt />
        {shown.busy && !report && <progress aria-label="Making the report" />}
        <ReportActions shown={shown} />
      </div>
      <ReportForm form={report?.form} />
      {report && (
        <p className="quiet">
          {report.removal}{" "}
          <strong className="warning">
            {shown.pending.includes(report) ? "Applying the selection…" : report.narrowing}
          </strong>{" "}
          {report.form.lacksCapacityOf && (
            <span className="warning">
              For utilisation, enter the machine's {report.form.lacksCapacityOf}.
            </span>
          )}
        </p>
      )}
      <Warnings messages={warnings} className="report-warning" role="note" />
    </section>
  );
  return (
    <View shown={shown} controls={controls}>
      {report && <Headlines report={report} />}
      <div className="report-figures">
        <FigureCards figures={figures.overTime} />
      </div>
      <div className="report-figures">
        <FigureCards figures={figures.others} />
      </div>
      <TableCard table={tables.groups} className="report-rows" />
      <TableCard table={tables.classes} className="report-rows" />
      <TableCard table={tables.unmatched} className="report-rows" />
      <div className="report-tables">
        <TableCard table={tables.summary} />
        <div className="stack">
          <TableCard table={tables.parts} />
          <TableCard table={tables.outcomes} />
        </div>
      </div>
      <Card title="Notes">
        <ul className="report-notes quiet">
          {notes.map((note) => (
            <li key={note}>{withShortWords(note)}</li>
          ))}
        </ul>
      </Card>
    </View>
  );
}

function Headlines({ report }: { report: ReportSummary }) {
  const isPending = useIsPending(report);
  return (
    <dl className={isPending ? "stats pending" : "stats"}>
      {headlinesOf(report).map((each) => (
        <div key={each.measure} className="card">
          <dt>{shortened(each.label, 40)}</dt>
          <dd>
            <strong>{formatValue(each.value, each.unit, report.clock)}</strong>
          </dd>
          <dd className="quiet">{describeChange(each, report)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** If the rules leave no jobs, there is no report to warn about rules with dates, the likely cause. */
function dateRuleWarnings({ rules, workloadJobs, fields, clock }: OpenTrace): string[] {
  const isTime = (name: string) => fields.some(({ key, unit }) => key === name && unit === "time");
  return rules
    .filter(
      ({ enabled, expression }) =>
        workloadJobs === 0 && enabled && momentsIn(expression, isTime, clock).length > 0,
    )
    .map(
      ({ name }) =>
        `The rule "${name}" is tied to dates that may not fit this log. Change the rule, or switch it off.`,
    );
}
