import { useContext } from "react";
import type { Table } from "../../figures/table";
import { firstEdits } from "../../figures/table-edits";
import { notify } from "../state/notices";
import { addPin, pinOf } from "../state/pins";
import { RecipeContext, TableIdsContext } from "../state/use-presentation";
import { PreliminaryContext } from "./Preliminary";
import { useConfirmation } from "./use-confirmation";

/** Shown only for a table that an analysis gives, since only that can be made again. */
export function PinTable({ table }: { table: Table }) {
  const recipeOf = useContext(RecipeContext);
  const isPinnable = useContext(TableIdsContext).split("\n").includes(table.id);
  const isPreliminary = useContext(PreliminaryContext) !== undefined;
  const [justPinned, confirmPin] = useConfirmation();
  if (!isPinnable || isPreliminary) return null;
  async function pin() {
    addPin({ ...pinOf(table.title, await recipeOf(table.id)), table: firstEdits(table) });
    confirmPin();
  }
  return (
    <button
      type="button"
      className="link"
      aria-label={`Pin the table ${table.title}`}
      onClick={() => pin().catch(notify)}
    >
      {justPinned ? "Pinned" : "Pin"}
    </button>
  );
}
