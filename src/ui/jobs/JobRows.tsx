import { memo } from "react";
import type { Row } from "../../figures/table";
import type { FieldState } from "../../project/state";
import { JobCell } from "./JobCell";

interface Props {
  fields: FieldState[];
  rows: Row[];
  /** The first row's place among the selected jobs. */
  first: number;
  onDetails(place: number): void;
}

export const JobRows = memo(({ fields, rows, first, onDetails }: Props) => (
  <tbody>
    {rows.map((row, i) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: a row stays in its place while jobs pass through it
      <tr key={i} aria-rowindex={first + i + 2}>
        {fields.map((field) => (
          <td key={field.key} className={field.unit}>
            <JobCell field={field} value={row[field.key] ?? null} />
          </td>
        ))}
        <td>
          <button type="button" className="link" onClick={() => onDetails(first + i)}>
            Details
          </button>
        </td>
      </tr>
    ))}
  </tbody>
));
