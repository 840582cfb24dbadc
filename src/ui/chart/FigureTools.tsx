import { memo, useContext, useState } from "react";
import type { Table } from "../../figures/table";
import { counted, formatNumber } from "../../trace/format";
import { exporter } from "../../workers/client";
import { ActionMenu } from "../components/ActionMenu";
import { DataTable } from "../components/DataTable";
import { PreliminaryContext, PreliminaryTools } from "../components/Preliminary";
import { Sheet } from "../components/Sheet";
import { useConfirmation } from "../components/use-confirmation";
import { notify } from "../state/notices";
import { addPin, exportFigure, pinOf } from "../state/pins";
import { asTask } from "../state/tasks";
import { RecipeContext } from "../state/use-presentation";

interface Props {
  title: string;
  figureId: string;
  /** A histogram that stands beside the figure, in the same card. */
  histogramTitle?: string;
  histogramId?: string;
}

export const FigureTools = memo(({ title, figureId, histogramTitle = "", histogramId }: Props) => {
  const recipeOf = useContext(RecipeContext);
  const preliminary = useContext(PreliminaryContext);
  const [data, setData] = useState<Table & { total: number }>();
  const [justPinned, confirmPin] = useConfirmation();

  function actionsFor(name: string, id: string) {
    const makePin = async () => pinOf(name, await recipeOf(id));
    return Object.entries({
      async Pin() {
        addPin(await makePin());
        confirmPin();
      },
      Export: async () => exportFigure(await makePin()),
      Data: async () =>
        setData(
          await asTask(`Listing ${name}`, "data", async (task) =>
            exporter.data(task, await makePin()),
          ),
        ),
    }).map(([label, run]) => ({ label, run }));
  }

  if (preliminary) return <PreliminaryTools scope={preliminary} title={title} />;
  const figureActions = actionsFor(title, figureId);
  const histogramActions = histogramId
    ? actionsFor(histogramTitle, histogramId).map(({ label, run }) => ({
        label: `${label} (histogram)`,
        run,
      }))
    : [];
  return (
    <>
      {histogramId ? (
        <ActionMenu
          className="link"
          label={`Pin or export ${title}`}
          actions={[...figureActions, ...histogramActions]}
        >
          {justPinned ? "Pinned" : "Export"}
        </ActionMenu>
      ) : (
        figureActions.map(({ label, run }) => (
          <button
            key={label}
            type="button"
            className="link"
            aria-label={`${label} ${label === "Data" ? "of " : ""}${title}`}
            onClick={() => run().catch(notify)}
          >
            {justPinned && label === "Pin" ? "Pinned" : label}
          </button>
        ))
      )}
      {data && (
        <Sheet title={data.title} onClose={() => setData(undefined)}>
          {data.total > data.rows.length && (
            <p className="quiet">
              The first {formatNumber(data.rows.length)} of {counted(data.total, "row")}. Export
              gives them all as CSV.
            </p>
          )}
          <DataTable table={data} />
        </Sheet>
      )}
    </>
  );
});
