import { memo } from "react";
import type { TableColumn } from "../../figures/table";
import type { Cell } from "../../trace/columns";
import { equals, picksOf, togglePick } from "../../trace/expression/compose";
import { formatValue, shortened } from "../../trace/format";
import { setClause, useClause } from "../state/route";
import { useTrace } from "../state/traces";

/** The source of the clause made by clicking job ids. The table ignores it, so more can be clicked. */
export const JOB_SOURCE = "jobs";

/** Clicking a job id or a text value selects the jobs that have it. */
export const JobCell = memo(
  ({ field: { key, unit }, value }: { field: TableColumn; value: Cell }) => {
    const { clock } = useTrace();
    const source = key === "id" ? JOB_SOURCE : key;
    const current = useClause(source);
    const text = formatValue(value, unit, clock);
    if (value === null || (key !== "id" && unit !== "text")) {
      return (
        <span title={unit === "duration" && value !== null ? `${value} s` : undefined}>{text}</span>
      );
    }
    const pick = equals(key, value);
    return (
      <button
        type="button"
        className="link pick"
        title={`Select ${pick}`}
        aria-pressed={picksOf(current).includes(pick)}
        onClick={({ shiftKey }) => setClause(source, togglePick(current, pick, shiftKey))}
      >
        {shortened(text)}
      </button>
    );
  },
);
