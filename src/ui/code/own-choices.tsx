import { useState } from "react";
import { isField } from "../../trace/fields";
import { DERIVED } from "../../trace/jobs";
import { useDocument } from "../state/history";
import { type Kind, openEditor } from "../state/modules";
import { notify } from "../state/notices";
import { useTrace } from "../state/traces";

/** The user's modules of this kind and, among predictors, the columns that could be one. */
export function useOwnMethods(kind?: Kind) {
  const { fields, computed } = useTrace();
  const modules = useDocument((document) => document.modules) ?? [];
  const numeric = fields.filter(
    ({ key, unit, alias }) =>
      (unit === "number" || unit === "duration") &&
      !alias &&
      !key.includes(".") &&
      !isField(key) &&
      !Object.hasOwn(DERIVED, key),
  );
  const isBound = ({ key }: { key: string }) =>
    numeric.some(
      (other) => other.key !== key && key.replace(/_?(low|lower|high|upper)$/i, "") === other.key,
    );
  const columns = kind === "predictor" ? numeric.filter((field) => !isBound(field)) : [];
  const isJoined = ({ key }: { key: string }) =>
    computed.some(({ name, table }) => table && name === key);
  const named = (some: typeof columns) => some.map(({ key }) => `column:${key}`);
  const own = modules.filter((module) => module.kind === kind).map(({ name }) => name);
  return {
    all: [...own, ...named(columns)],
    brought: [...own, ...named(columns.filter(isJoined))],
  };
}

export function WriteButton({ kind }: { kind: Kind }) {
  const hasAny = useDocument(({ modules = [] }) => modules.some((module) => module.kind === kind));
  return (
    <button type="button" className="button" onClick={() => openEditor(kind).catch(notify)}>
      {hasAny ? "Edit your" : "Write a"} {kind}
    </button>
  );
}

/** A list of predictors, to which one click adds the user's own. */
export function PredictorsField({ initial }: { initial: string }) {
  const [text, setText] = useState(initial);
  const listed = text.split(",").map((each) => each.trim());
  const absent = useOwnMethods("predictor").brought.filter((each) => !listed.includes(each));
  return (
    <div className="row">
      <input
        name="predictors"
        aria-label="Predictors"
        className="string"
        autoComplete="off"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {absent.length > 0 && (
        <button
          type="button"
          className="link"
          title={absent.join(", ")}
          onClick={() => setText([text.trim(), ...absent].filter(Boolean).join(", "))}
        >
          Add mine
        </button>
      )}
    </div>
  );
}
