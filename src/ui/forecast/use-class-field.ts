import type { Parameters } from "../../contracts/analysis";
import type { Table } from "../../figures/table";
import { setClause, useClause } from "../state/route";

/** A class is typed in the form or clicked in this table, and each takes the place of the other. */
export function useClassField(classes: Table | undefined) {
  const source = classes?.picks?.source ?? "";
  const isClicked = useClause(source) !== undefined;
  return {
    prefilled: isClicked ? { class: "" } : undefined,
    onRun(typed: Parameters) {
      if (String(typed.class).trim()) setClause(source, "");
    },
  };
}

/** Goes into a pin, so that it too shows the typed class. */
export const CLASS_OPTIONS = { classChoice: "typed" };
