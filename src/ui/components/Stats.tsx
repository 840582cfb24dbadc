import type { Stat } from "../../result/analysis";
import { counted, formatValue } from "../../result/format";
import { useTrace } from "../state/traces";

export function Stats({ stats }: { stats: Stat[] }) {
  const { clock } = useTrace();
  return (
    <dl className="stats">
      {stats.map(({ label, unit, value, all, jobs }) => (
        <div key={label} className="card">
          <dt>{label}</dt>
          <dd>
            <strong>{formatValue(value, unit, clock)}</strong>{" "}
            <span className="quiet">
              {all !== undefined && `all: ${formatValue(all, unit, clock)}`}
              {all !== undefined && jobs !== undefined && " · "}
              {jobs !== undefined && `${counted(jobs, "job")} known`}
            </span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
