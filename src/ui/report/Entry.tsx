import { useId, useState } from "react";
import type { Parameters } from "../../contracts/analysis";
import { type Action, newAction } from "../state/history";
import { useView } from "../state/views";

interface Props {
  name: string;
  label: string;
  placeholder: string;
  suggestions?: string[];
  /** For a number, which is kept only if it is above zero. */
  isAmount?: boolean;
}

/** An input for a report parameter. It applies on Enter, on blur, or when a suggestion is picked. */
export function Entry({ name, label, placeholder, suggestions, isAmount }: Props) {
  const id = useId();
  const { parameters, set } = useView("report");
  const value = parameters[name];

  const [action, setAction] = useState<Action>();

  function commit(input: HTMLInputElement) {
    if (!input.reportValidity()) return;
    const text = input.value.trim();
    const typed: Parameters[string] = isAmount ? Number(text) : text;
    if ((typed || undefined) !== value) set({ [name]: typed || undefined }, action);
  }

  return (
    <div className={`field entry-${name}`}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        // Shows a value set by a saved report or a pin. Changing `key` instead would lose the
        // focus.
        ref={(input) => {
          if (input && input !== document.activeElement && input.validity.valid)
            input.value = String(value ?? "");
        }}
        {...(isAmount ? { type: "number", min: 1 } : { maxLength: 200 })}
        list={suggestions && `${id}-list`}
        placeholder={placeholder}
        autoComplete="off"
        onFocus={() => setAction(newAction(`Set the report's ${label}`))}
        // Only the title applies as it is typed: a half-typed period would give a wrong report.
        onChange={({ target }) =>
          (name === "title" || suggestions?.includes(target.value)) && commit(target)
        }
        onBlur={({ target }) => target.validity.valid && commit(target)}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && commit(currentTarget)}
      />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
    </div>
  );
}
