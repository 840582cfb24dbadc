import type { ComparedMeasure } from "../../figures/report";
import type { Measure } from "../../trace/columns";
import { formatNumber } from "../../trace/format";
import { MEASURES, MEASURES_OF, relativeChange } from "./measures";
import type { ReportScope } from "./scope";
import { hoursShown } from "./tables";

export function comparedMeasures(
  scope: ReportScope,
  {
    now,
    before,
    withOutcome,
  }: { now: Record<string, number>; before?: Record<string, number>; withOutcome?: number },
): ComparedMeasure[] {
  const hours: string[] = hoursShown(scope);
  const isShown = (name: string) => hours.includes(name) || !/^(memory|node)Hours$/.test(name);
  const builtIn = Object.entries(MEASURES).filter(([name]) => isShown(name));
  const afterHours = builtIn.findIndex(([name]) => name === "utilisation");
  const measures = new Map<string, Measure>([
    ...builtIn.slice(0, afterHours),
    ...scope.sums.map((sum) => [sum.key, sum] as const),
    ...builtIn.slice(afterHours),
  ]);
  if (withOutcome !== undefined) {
    const label = `Completed, of ${formatNumber(withOutcome)} with a known outcome`;
    measures.set("completedShare", { ...MEASURES.completedShare, label });
  }
  return [...measures].map(([measure, { label, unit }]) => {
    const [value, previous] = [now[measure] ?? NaN, before?.[measure] ?? NaN];
    const change = unit === "share" ? value - previous : relativeChange(value, previous);
    return { measure, label, unit, value, previous, change };
  });
}

export function headlinesFor({ resource, sums }: ReportScope): string[] {
  const { utilisation, efficiency = [] } = MEASURES_OF[resource.id];
  const hours = resource.id === "cores" ? ["coreHours", "gpuHours"] : resource.hours;
  const charges = sums.slice(0, 2).map(({ key }) => key);
  const service = ["medianWait", "completedShare", efficiency, "users"];
  return [...new Set(["jobs", hours, charges, utilisation, ...service].flat())];
}
