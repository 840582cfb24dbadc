import type { FieldState } from "../../project/state";
import { shortened } from "../../trace/format";
import { TIME_OF_DAY } from "../../trace/grouping-names";
import { resourceSizedBy } from "../../trace/resources";
import { type OpenTrace, useTrace } from "../state/traces";

type Field = Pick<FieldState, "key" | "label">;

/** Fields that jobs can be grouped by: text, counts, sizes, time of day, and labels made by runs. */
export function groupingsOf({ fields, info }: OpenTrace): Field[] {
  const isLabel = ({ key, unit }: FieldState) =>
    unit === "identifier" && key.includes(".") && !key.startsWith("anomalies");
  const counts = fields.filter(
    (field) =>
      field.unit === "count" ||
      field.unit === "weekday" ||
      isLabel(field) ||
      resourceSizedBy(field.key),
  );
  return [
    ...fields.filter(({ unit }) => unit === "text"),
    ...(info.kind === "jobs" ? [{ key: TIME_OF_DAY, label: "Time of day" }] : []),
    ...counts,
  ];
}

interface Props {
  value: string;
  onChange: (field: string) => void;
  label?: string;
  /** By default, the groupings. */
  fields?: Field[];
  /** The label of the "no field" option. Without it there is no such option. */
  none?: string;
  className?: string;
}

export function FieldSelect({
  value,
  onChange,
  label = "Group by",
  fields,
  none,
  className,
}: Props) {
  const trace = useTrace();
  const choices = [...(none ? [{ key: "", label: none }] : []), ...(fields ?? groupingsOf(trace))];
  return (
    <select
      aria-label={label}
      className={className}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      {!choices.some(({ key }) => key === value) && (
        <option value={value}>{shortened(value)}</option>
      )}
      {choices.map(({ key, label }) => (
        <option key={key} value={key}>
          {shortened(label)}
        </option>
      ))}
    </select>
  );
}
