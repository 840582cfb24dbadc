import { ToggleButton, ToggleButtonGroup } from "react-aria-components";

interface Props<T extends string> {
  label: string;
  /** Each value with its label. */
  options: Record<T, string>;
  value: T;
  onChange: (value: T) => void;
}

/** A few choices side by side, of which one holds. */
export function Switch<T extends string>({ label, options, value, onChange }: Props<T>) {
  return (
    <ToggleButtonGroup
      className="switch"
      aria-label={label}
      selectedKeys={[value]}
      disallowEmptySelection
    >
      {(Object.keys(options) as T[]).map((option) => (
        <ToggleButton key={option} id={option} onPress={() => onChange(option)}>
          {options[option]}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
