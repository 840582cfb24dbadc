import type { Stat } from "../../figures/presentation";
import { counted, formatNumber, formatValue } from "../../trace/format";
import { useTrace } from "../state/traces";
import { useIsPending } from "../state/use-deferred-parts";

export function Stats({ stats }: { stats: Stat[] }) {
  const { clock } = useTrace();
  const isPending = useIsPending(stats);
  return (
    <dl className={isPending ? "stats pending" : "stats"}>
      {stats.map(({ label, unit, value, all, jobs }) => (
        <div key={label} className="card">
          <dt>
            {label}
            {jobs !== undefined && (
              <span title={`Known for ${counted(jobs, "job")}`}>, n = {formatNumber(jobs)}</span>
            )}
          </dt>
          <dd>
            <strong>{formatValue(value, unit, clock)}</strong>{" "}
            {all !== undefined && (
              <span className="quiet">all: {formatValue(all, unit, clock)}</span>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
