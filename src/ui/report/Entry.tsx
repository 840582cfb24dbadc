import { useId, useState } from "react";
import type { Parameters } from "../../contracts/analysis";
import { type Action, begin } from "../state/history";
import { useView } from "../state/views";

interface Props {
  name: string;
  label: string;
  placeholder: string;
  suggestions?: string[];
  /** For a number, which is kept only if it is above zero. */
  isAmount?: boolean;
}

/** One of the report's parameters. It takes effect on Enter, on leaving, or with a suggestion. */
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
        // Shows what a saved report or a pin has set, without losing the focus as a new key would.
        ref={(input) => {
          if (input && input !== document.activeElement && input.validity.valid)
            input.value = String(value ?? "");
        }}
        {...(isAmount ? { type: "number", min: 1 } : { maxLength: 200 })}
        list={suggestions && `${id}-list`}
        placeholder={placeholder}
        autoComplete="off"
        onFocus={() => setAction(begin(`Set the report's ${label}`))}
        // Half a period or a number would give a wrong report, but half a title does no harm.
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
