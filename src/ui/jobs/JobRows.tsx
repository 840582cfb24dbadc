import { memo } from "react";
import { cellProps, type ModelHeader, type ModelRow, specOf } from "../components/table-model";
import { JobCell } from "./JobCell";

interface Props {
  headers: ModelHeader[];
  rows: ModelRow[];
  /** The first row's place among the selected jobs. */
  first: number;
  onDetails(place: number): void;
}

export const JobRows = memo(({ headers, rows, first, onDetails }: Props) => (
  <tbody>
    {/* A row stays in its place while jobs pass through it. */}
    {rows.map(({ index, original: row }) => (
      <tr key={index} aria-rowindex={first + index + 2}>
        {headers.map((header) => (
          <td key={header.id} {...cellProps(header)}>
            <JobCell field={specOf(header.column)} value={row[header.column.id] ?? null} />
          </td>
        ))}
        <td>
          <button type="button" className="link" onClick={() => onDetails(first + index)}>
            Details
          </button>
        </td>
      </tr>
    ))}
  </tbody>
));
