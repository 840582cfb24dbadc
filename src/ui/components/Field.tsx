import { type ReactNode, useId } from "react";
import type { Value } from "../../contracts/analysis";
import { type Parameter, toText } from "../../contracts/parameters";
import { useOwnMethods } from "../code/own-choices";

interface Props {
  parameter: Parameter;
  value: Value;
  /** The value used if the field is left empty, when another parameter decides it. */
  impliedDefault?: Value;
  hidden?: boolean;
  /** Replaces the default input. */
  children?: ReactNode;
}

/** A parameter's label and input. */
export function Field({ parameter, value, impliedDefault, hidden, children }: Props) {
  const { label, help, unset = "auto" } = parameter;
  return (
    <div className="field" title={help} hidden={hidden}>
      <span>{label}</span>
      {children ?? (
        <Input
          parameter={parameter}
          value={value}
          unset={toText(impliedDefault ?? unset, parameter)}
        />
      )}
    </div>
  );
}

/** `unset` is the text shown for an empty value. */
function Input({ parameter, value, unset }: { parameter: Parameter; value: Value; unset: string }) {
  const { name, label, enum: choices, names, suggestions } = parameter;
  const list = useId();
  const { all } = useOwnMethods(parameter.own);
  const isForeign = parameter.own && value !== "" && !choices?.includes(`${value}`);
  const own = [...new Set([...all, ...(isForeign ? [`${value}`] : [])])];
  const control = { name, defaultValue: toText(value, parameter), "aria-label": label };
  return choices ? (
    <select {...control}>
      {parameter.default === undefined && <option value="">({unset})</option>}
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {names?.[choice] ?? choice}
        </option>
      ))}
      {own.length > 0 && (
        <optgroup label="Your own">
          {own.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </optgroup>
      )}
    </select>
  ) : (
    <>
      <input
        {...control}
        className={parameter.type}
        list={suggestions && list}
        placeholder={toText(parameter.default ?? unset, parameter)}
        autoComplete="off"
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
    </>
  );
}
