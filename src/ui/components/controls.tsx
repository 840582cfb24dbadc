import { type ReactNode, useId, useState } from "react";
import { ToggleButton, ToggleButtonGroup } from "react-aria-components";
import { shortened } from "../../trace/format";

const LONGEST_CHOICE = 80;

function Labelled({
  label,
  wide,
  children,
}: {
  label: string;
  wide?: boolean;
  children: (id: string) => ReactNode;
}) {
  const id = useId();
  return (
    <div className={wide ? "field wide" : "field"}>
      <label htmlFor={id}>{label}</label>
      {children(id)}
    </div>
  );
}

interface Control<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  wide?: boolean;
}

export function Choice<T extends string>({
  label,
  value,
  onChange,
  wide,
  options,
  labels,
}: Control<T> & { options: readonly T[]; labels?: Record<string, string> }) {
  return (
    <Labelled label={label} wide={wide}>
      {(id) => (
        <select id={id} value={value} onChange={({ target }) => onChange(target.value as T)}>
          {options.map((option) => (
            <option key={option} value={option}>
              {shortened(labels?.[option] ?? option, LONGEST_CHOICE)}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function TextBox({
  label,
  value,
  onChange,
  wide,
  placeholder,
  suggestions,
  onBlur,
}: Control<string> & { placeholder?: string; suggestions?: string[]; onBlur?(): void }) {
  return (
    <Labelled label={label} wide={wide}>
      {(id) => (
        <>
          <input
            id={id}
            list={suggestions && `${id}-suggestions`}
            value={value}
            placeholder={placeholder}
            maxLength={1000}
            onBlur={onBlur}
            autoComplete="off"
            onChange={({ target }) => onChange(target.value)}
          />
          {suggestions && (
            <datalist id={`${id}-suggestions`}>
              {suggestions.map((each) => (
                <option key={each} value={each} />
              ))}
            </datalist>
          )}
        </>
      )}
    </Labelled>
  );
}

/** Calls `onChange` only for valid values, but lets the user type invalid ones on the way. */
export function NumberBox({
  label,
  value,
  onChange,
  min,
  max,
  whole,
}: Control<number> & { min: number; max: number; whole?: boolean }) {
  const [typed, setTyped] = useState<string>();
  const isValid = (number: number) =>
    number >= min && number <= max && (!whole || Number.isInteger(number));
  const isInvalid = typed !== undefined && !isValid(Number(typed));
  return (
    <Labelled label={label}>
      {(id) => (
        <>
          <input
            id={id}
            type="number"
            step={whole ? 1 : "any"}
            aria-invalid={isInvalid}
            value={typed ?? Number(value.toFixed(2))}
            onBlur={() => isInvalid || setTyped(undefined)}
            onChange={({ target }) => {
              setTyped(target.value);
              if (isValid(target.valueAsNumber)) onChange(target.valueAsNumber);
            }}
          />
          {isInvalid && (
            <small className="warning">
              From {min} to {max}; still {Number(value.toFixed(2))}
            </small>
          )}
        </>
      )}
    </Labelled>
  );
}

interface Props<T extends string> {
  label: string;
  /** Each value with its label. */
  options: Record<T, string>;
  value: T;
  onChange: (value: T) => void;
}

/** A row of toggle buttons, exactly one of which is selected. */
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
