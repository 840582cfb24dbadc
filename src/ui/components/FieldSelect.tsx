import { useTrace } from "../state/traces";

interface Props {
  value: string;
  onChange: (field: string) => void;
  className?: string;
}

/** Chooses one of the trace's text fields. */
export function FieldSelect({ value, onChange, className }: Props) {
  const fields = useTrace().fields.filter(({ unit }) => unit === "text");
  return (
    <select
      aria-label="Group by"
      className={className}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      {!fields.some(({ key }) => key === value) && <option value={value}>{value}</option>}
      {fields.map(({ key, label }) => (
        <option key={key} value={key}>
          {label}
        </option>
      ))}
    </select>
  );
}
