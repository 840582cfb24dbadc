import { reportInputs } from "../../analyses/report/declaration";
import { editSource, editView } from "../../project/document";
import type { SavedReport } from "../../project/saved";
import { messageOf } from "../../trace/errors";
import { namesIn } from "../../trace/expression/parse";
import { RESOURCE_IDS } from "../../trace/resources";
import { change, currentDocument, newAction } from "../state/history";
import { announce, dismiss, notify } from "../state/notices";
import { readAgain } from "../state/rereading";
import { addColumn, addRules, editRules } from "../state/rules";
import { sourceCalled } from "../state/side-tables";
import { type OpenTrace, traceById } from "../state/traces";

function editReports(label: string, edit: (reports: SavedReport[]) => SavedReport[]): void {
  change(label, (document) => ({ ...document, reports: edit(document.reports ?? []) }));
}

/** Replaces any report of that name. The log's time zone, capacity and resource are saved too. */
export function saveReport(
  { views, computed, rules, settings, resource }: OpenTrace,
  name: string,
): void {
  const { parameters = {}, inputs = [] } = views.report ?? {};
  const report = {
    name,
    parameters: { ...parameters, capacity: parameters.capacity ?? settings.capacity, resource },
    computed: computed.length > 0 ? computed : undefined,
    rules,
    table: sourceCalled(inputs, "table"),
    rates: sourceCalled(inputs, "rates"),
    zone: settings.zone,
  };
  const place = currentDocument().reports?.findIndex((each) => each.name === name) ?? -1;
  editReports(`Save the report ${name}`, (reports) =>
    place < 0 ? [...reports, report] : reports.with(place, report),
  );
  if (place >= 0)
    announce(`The saved report "${name}" was replaced. Undo brings the old one back.`);
}

export function removeReport({ name }: SavedReport): void {
  editReports(`Remove the report ${name}`, (reports) =>
    reports.filter((each) => each.name !== name),
  );
}

/** Applies a saved report's zone, columns, rules and parameters, and disables the log's other rules. */
export async function applyReport(log: OpenTrace, report: SavedReport): Promise<void> {
  const { name, table, rates, zone, computed = [], rules } = report;
  const { resource, ...parameters } = report.parameters;
  const { id, settings, clock, info } = log;
  const action = newAction(`Apply the report ${name}`);
  dismiss();
  // A log with no zone of its own is read as UTC.
  const lacksZone = !settings.zone && clock.zone === "UTC" && !info.synthetic;
  if (zone && zone !== "UTC" && lacksZone) await readAgain(log, { ...settings, zone }, action);

  async function add(what: string, expression: string, attempt: () => Promise<void>) {
    const isAlreadyOnLog = [...log.rules, ...log.computed].some(
      (existing) => existing.expression === expression,
    );
    // A run's column cannot carry over: cluster 3 of one log is not cluster 3 of another.
    if (!isAlreadyOnLog && namesIn(expression).some((field) => field.includes(".")))
      return notify(`The ${what} uses a run on another log, and is left out.`);
    await attempt().catch((error) =>
      notify(`The ${what} does not fit this log, and is left out. ${messageOf(error)}`),
    );
  }
  editRules(id, action, (existing) => existing.map((rule) => ({ ...rule, enabled: false })));
  for (const column of computed) {
    const own = log.computed.find((existing) => existing.name === column.name);
    if (!own && column.table)
      notify(`The column ${column.name} was joined to another log, and is left out.`);
    else if (!own)
      await add(`column ${column.name}`, column.expression, () => addColumn(id, column, action));
    else if (own.expression !== column.expression)
      notify(
        `This log has its own column ${own.name}, ${own.expression}, which the report uses in place of ${column.expression}. To use that, remove the column and apply the report again.`,
      );
  }
  for (const rule of rules)
    await add(`rule "${rule.name}"`, rule.expression, () => addRules(log, [rule], action));
  change(action, editView(id, "report", { parameters, inputs: reportInputs(report) }));
  const saved = RESOURCE_IDS.find((each) => each === resource) ?? "cores";
  // As in a script, the log's own resource stands in for cores that it lacks.
  const wanted = saved === "cores" && !log.resources.includes(saved) ? log.resources[0] : saved;
  change(
    action,
    editSource(id, ({ display }) => ({ display: { ...display, resource: wanted } })),
  );
  if (table && !traceById(table))
    notify(`The side table of "${name}" is not open. Drop it on the page.`);
  if (rates && !traceById(rates))
    notify(`The rates of "${name}" are not open. Drop their table on the page.`);
}
