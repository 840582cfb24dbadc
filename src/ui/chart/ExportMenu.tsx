import { useContext, useState } from "react";
import type { Figure, Size } from "../../result/figure";
import { figureData } from "../../result/figure-data";
import { counted, formatNumber } from "../../result/format";
import type { Table } from "../../result/table";
import { traces } from "../../workers/client";
import { type Action, ActionMenu } from "../components/ActionMenu";
import { DataTable } from "../components/DataTable";
import { csvBlob, download } from "../components/download";
import { Sheet } from "../components/Sheet";
import { useRoute } from "../state/route";
import { type OpenTrace, useTrace } from "../state/traces";
import { PresentedContext } from "../state/use-presentation";
import { exportSize, pngBlob, svgBlob } from "./export-files";

const MOST_JOBS_LISTED = 500;

/** For a card's figure, or for each of its figures by the names in `parts`. */
export function ExportMenu({ figures, parts = [] }: { figures: Figure[]; parts?: string[] }) {
  const trace = useTrace();
  const [table, setTable] = useState<Table>();
  const presented = useContext(PresentedContext);
  const actions = figures.flatMap((figure, i): Action[] => {
    const remade = async () => (await presented?.forExport(figure, exportSize(figure))) ?? figure;
    const save =
      (extension: string, make: (figure: Figure, size: Size) => Blob | Promise<Blob>) => async () =>
        download(
          await make(await remade(), exportSize(figure)),
          trace.info.name,
          figure.id,
          extension,
        );
    return [
      { label: "SVG", run: save("svg", svgBlob) },
      { label: "PNG", run: save("png", pngBlob) },
      { label: "Data as CSV", run: save("csv", (full) => dataCsv(trace, full)) },
      { label: "Show data", run: async () => setTable(await dataTable(trace, await remade())) },
    ].map((action) => (parts[i] ? { ...action, label: `${parts[i]}: ${action.label}` } : action));
  });
  return (
    <>
      <ActionMenu className="link" label={`Export ${figures[0].title}`} actions={actions}>
        Export
      </ActionMenu>
      {table && (
        <Sheet title={table.title} onClose={() => setTable(undefined)}>
          {table.hint && <p className="quiet">{table.hint}</p>}
          <DataTable table={table} />
        </Sheet>
      )}
    </>
  );
}

async function dataCsv(trace: OpenTrace, figure: Figure): Promise<Blob> {
  if (!figure.jobRows) return csvBlob(figureData(figure));
  return traces.csv(trace.id, useRoute.getState().clauses, figure.jobRows);
}

async function dataTable({ id, fields }: OpenTrace, figure: Figure): Promise<Table> {
  const { jobRows, title, clock } = figure;
  if (!jobRows) return figureData(figure);
  const { rows, total } = await traces.page(
    id,
    useRoute.getState().clauses,
    jobRows,
    0,
    MOST_JOBS_LISTED,
  );
  const columns = jobRows.fields.flatMap((name) => fields.filter(({ key }) => key === name));
  const hint =
    total > rows.length
      ? `The first ${formatNumber(rows.length)} of ${counted(total, "job")}. The CSV has them all.`
      : undefined;
  return { id: figure.id, title, hint, clock, columns, rows };
}
