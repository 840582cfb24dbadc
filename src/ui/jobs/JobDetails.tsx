import type { Row } from "../../figures/table";
import {
  formatNumber,
  formatTime,
  formatValue,
  shortened,
  withShortWords,
} from "../../trace/format";
import { Sheet } from "../components/Sheet";
import { useTrace } from "../state/traces";

/** All of one job's values: its fields, the log's other columns, and the columns that runs add. */
export function JobDetails({
  job,
  title,
  onClose,
}: {
  job: Row;
  title: string;
  onClose: () => void;
}) {
  const { fields, clock } = useTrace();
  const known = fields.filter(({ key, alias }) => !alias && (job[key] ?? null) !== null);
  return (
    <Sheet title={title} onClose={onClose}>
      <table className="facts details">
        <tbody>
          {known.map(({ key, label, unit }) => {
            const value = job[key];
            return (
              <tr key={key}>
                <th scope="row">{shortened(label)}</th>
                <td>
                  {unit === "time"
                    ? formatTime(Number(value), clock, true)
                    : withShortWords(formatValue(value, unit, clock))}
                  {unit === "duration" && Number(value) >= 60 && (
                    <span className="quiet"> ({formatNumber(Number(value))} s)</span>
                  )}
                </td>
                <td>
                  <code className="quiet">{key}</code>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Sheet>
  );
}
