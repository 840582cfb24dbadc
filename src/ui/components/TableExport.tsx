import { useContext } from "react";
import { logNames } from "../../contracts/logs";
import { describeRules, describeScope } from "../../figures/describe";
import type { Table } from "../../figures/table";
import { TABLE_FORMATS, type TableExtension } from "../../render/table-files";
import { counted, formatNumber, listed } from "../../trace/format";
import { exporter } from "../../workers/client";
import { showWarnings } from "../state/notices";
import { useRoute, viewOf } from "../state/route";
import { type OpenTrace, traceById, useTrace } from "../state/traces";
import { ActionMenu } from "./ActionMenu";
import { download, downloadName } from "./download";
import { PreliminaryContext, PreliminaryTools } from "./Preliminary";

interface Props {
  id: string;
  title: string;
  rowCount: number;
  table: () => Table | Promise<Table>;
  /** For a table that may be too long to hold as rows. */
  csv?: () => Promise<Blob>;
}

export function TableExport({ id, title, rowCount, table, csv }: Props) {
  const trace = useTrace();
  const preliminary = useContext(PreliminaryContext);
  if (preliminary) return <PreliminaryTools scope={preliminary} title={title} />;

  async function save(extension: TableExtension) {
    const { name, maxRows } = TABLE_FORMATS[extension];
    if (rowCount > maxRows) {
      throw new Error(
        `${title} has ${counted(rowCount, "row")}, and the limit for ${name} is ${formatNumber(maxRows)}. Select fewer, or export CSV.`,
      );
    }
    const { content, warnings } =
      csv && extension === "csv"
        ? { content: await csv(), warnings: [] }
        : await exporter.table(withScope(await table(), trace, id === "jobs"), extension);
    download(content, downloadName(trace.info.name, id, extension));
    showWarnings(warnings);
  }

  const actions = Object.entries(TABLE_FORMATS).map(([extension, { name }]) => ({
    label: name,
    run: () => save(extension as TableExtension),
  }));
  return (
    <ActionMenu className="link" label={`Export ${title}`} actions={actions}>
      Export
    </ActionMenu>
  );
}

/** A table of a run on several logs names them all, unless it is about the first alone. */
function withScope(table: Table, trace: OpenTrace, isOfJobs: boolean): Table {
  const run = trace.runs.findLast(({ analysis }) => viewOf(analysis) === useRoute.getState().view);
  const others = run?.inputs?.filter(({ name }) => name === "other") ?? [];
  if (isOfJobs || !run || others.length === 0 || table.log === 0)
    return { ...table, scope: scopeOf(trace, isOfJobs) };
  const titles = [trace.id, ...others.map(({ source }) => source)].map(
    (id) => traceById(id)?.info.name ?? "",
  );
  return { ...table, scope: `From ${listed.format(logNames(titles, run.parameters))}.` };
}

/** Describes the jobs behind a table, noting any runs that were made under other rules. */
function scopeOf(trace: OpenTrace, isOfJobs: boolean): string {
  const { view, clauses } = useRoute.getState();
  const stale = isOfJobs
    ? []
    : trace.runs.filter((run) => run.outOfDate && viewOf(run.analysis) === view);
  const scope = describeScope(
    trace,
    describeRules(trace.rules.filter(({ enabled }) => enabled)),
    clauses,
  );
  const others = stale.map(
    ({ label, rules }) => `The run ${label} had other rules: ${describeRules(rules) || "none"}.`,
  );
  return [scope, ...others].join(" ");
}
