import { memo } from "react";
import type { TableColumn } from "../../figures/table";
import type { Cell } from "../../trace/columns";
import { equals, picksOf, togglePick } from "../../trace/expression/compose";
import { formatValue, shortened } from "../../trace/format";
import { setClause, useClause } from "../state/route";
import { useTrace } from "../state/traces";

/** The clause made by clicking job numbers. The table ignores it, so that more can be added. */
export const JOB_SOURCE = "jobs";

/** A job's number and its text values select on a click. */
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
