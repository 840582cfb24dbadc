import type { ReportFormat } from "../../project/export/report";
import { exporter } from "../../workers/client";
import { ActionMenu } from "../components/ActionMenu";
import { download } from "../components/download";
import { useDocument } from "../state/history";
import { notify, showWarnings } from "../state/notices";
import { asTask } from "../state/tasks";
import { useTrace } from "../state/traces";
import type { Presented } from "../state/use-presentation";
import { applyReport, removeReport, saveReport } from "./saved-reports";

const FORMATS: [ReportFormat, string][] = [
  ["html", "HTML page"],
  ["pdf", "PDF"],
  ["xlsx", "Excel"],
];

const NOTICE_FIELDS = ["user", "account", "project", "group"];

/** Buttons to apply the project's saved reports, and to save or export this one. */
export function ReportActions({ shown: { report, recipeOf } }: { shown: Presented }) {
  const trace = useTrace();
  const reports = useDocument((document) => document.reports);

  async function exportAs(format: ReportFormat) {
    const recipe = await recipeOf("");
    const made = await asTask("Exporting the report", "export", (task) =>
      exporter.report(task, recipe, format),
    );
    if (!made) return;
    download(made.content, made.name);
    showWarnings(made.warnings);
  }

  async function exportNotices(field: string) {
    const recipe = await recipeOf("");
    const zip = await asTask("Writing the notices", "export", (task) =>
      exporter.notices(task, recipe, field),
    );
    if (zip) download(zip, `notices-by-${field}.zip`);
  }

  const actions = [
    ...FORMATS.map(([format, label]) => ({ label, run: () => exportAs(format) })),
    ...NOTICE_FIELDS.filter((field) => trace.info.known[field]).map((field) => ({
      label: `A notice for each ${field}`,
      run: () => exportNotices(field),
    })),
  ];

  return (
    <div className="row end report-actions">
      {reports?.map((saved) => (
        <span key={saved.name} className="chip run">
          <button
            type="button"
            title="Apply its period, rules, columns and tables to this log"
            onClick={() => applyReport(trace, saved).catch(notify)}
          >
            Apply {saved.name}
          </button>
          <button
            type="button"
            aria-label={`Remove the saved report ${saved.name}`}
            onClick={() => removeReport(saved)}
          >
            ×
          </button>
        </span>
      ))}
      {report && (
        <>
          <button
            type="button"
            className="button"
            title="Keep it in the project under its title, to apply to another log"
            onClick={() =>
              saveReport(trace, String(trace.views.report?.parameters.title ?? report.title))
            }
          >
            Save report
          </button>
          <ActionMenu className="button primary" label="Export the report" actions={actions}>
            Export
          </ActionMenu>
        </>
      )}
    </div>
  );
}
