import { namesIn } from "../../trace/expression/parse";
import type { SavedReport } from "../../workers/client";
import { record, restoreTrace } from "../state/history";
import { dismiss, messageOf, notify, offer } from "../state/notices";
import { tableInput } from "../state/report-table";
import { readAgain } from "../state/rereading";
import { type OpenTrace, traceById, useWork } from "../state/traces";
import { changeView } from "../state/views";

/** In place of any that has its name. */
function keep(report: SavedReport): void {
  useWork.setState(({ reports }) => ({
    reports: reports.some(({ name }) => name === report.name)
      ? reports.map((each) => (each.name === report.name ? report : each))
      : [...reports, report],
  }));
}

export function saveReport({ views, computed, rules, settings }: OpenTrace, name: string): void {
  const { parameters = {}, inputs = [] } = views.report ?? {};
  const before = useWork.getState().reports.find((report) => report.name === name);
  keep({
    name,
    parameters,
    computed: computed.length > 0 ? computed : undefined,
    rules,
    table: inputs.at(0)?.source,
    zone: settings.zone,
  });
  if (before)
    offer(`The saved report "${name}" was replaced.`, { label: "Undo", run: () => keep(before) });
}

export function removeReport(report: SavedReport): void {
  useWork.setState(({ reports }) => ({ reports: reports.filter((each) => each !== report) }));
  offer(`The saved report "${report.name}" was removed.`, {
    label: "Undo",
    run: () => keep(report),
  });
}

/** Gives a log the report's zone, columns, rules and parameters. Its own rules are switched off. */
export async function applyReport(log: OpenTrace, report: SavedReport): Promise<void> {
  const { name, parameters, table, zone } = report;
  dismiss();
  // A log with no zone of its own is read as UTC.
  const lacksZone = !log.settings.zone && log.clock.zone === "UTC" && log.files.length > 0;
  if (zone && zone !== "UTC" && lacksZone) await readAgain(log, { ...log.settings, zone });
  const trace = traceById(log.id) ?? log;
  let setting = { computed: trace.computed, rules: trace.rules, runs: [] };
  const add = async (what: string, change: Partial<typeof setting>) => {
    const wanted = { ...setting, ...change };
    const refuse = (error: unknown) =>
      notify(`The ${what} does not fit this log, and is left out. ${messageOf(error)}`);
    if (await restoreTrace(trace.id, wanted).catch(refuse)) setting = wanted;
  };
  // Cluster 3 of one log is not cluster 3 of the next.
  const fits = (what: string, { expression }: { expression: string }) => {
    const isOwn = [...trace.rules, ...trace.computed].some((own) => own.expression === expression);
    if (isOwn || !namesIn(expression).some((field) => field.includes("."))) return true;
    notify(`The ${what} uses a run on another log, and is left out.`);
    return false;
  };
  if (trace.rules.length > 0)
    await add("log's own rule", {
      rules: trace.rules.map((rule) => ({ ...rule, enabled: false })),
    });
  for (const column of report.computed ?? []) {
    if (setting.computed.some((own) => own.name === column.name)) continue;
    if (!fits(`column ${column.name}`, column)) continue;
    await add(`column ${column.name}`, { computed: [...setting.computed, column] });
  }
  for (const rule of report.rules) {
    if (!fits(`rule "${rule.name}"`, rule)) continue;
    const others = setting.rules.filter(({ expression }) => expression !== rule.expression);
    await add(`rule "${rule.name}"`, { rules: [...others, rule] });
  }
  if (setting.rules !== trace.rules || setting.computed !== trace.computed)
    record({ rulesOf: [trace] });
  changeView(trace.id, "report", { parameters, inputs: tableInput(table) });
  if (table && !traceById(table))
    notify(`The side table of "${name}" is not open. Drop it on the page.`);
}
