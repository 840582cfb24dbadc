import { memo, useContext, useState } from "react";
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
import { RemakeContext } from "../state/use-presentation";
import { exportSize, pngBlob, svgBlob } from "./export-files";

const MOST_JOBS_LISTED = 500;

interface Props {
  title: string;
  figureId: string;
  /** A histogram that stands beside the figure, in the same card. */
  histogramId?: string;
}

export const ExportMenu = memo(({ title, figureId, histogramId }: Props) => {
  const trace = useTrace();
  const remake = useContext(RemakeContext);
  const [table, setTable] = useState<Table>();

  function actionsFor(id: string, prefix: string): Action[] {
    const remade = () => remake(id, exportSize(id));
    const save =
      (extension: string, make: (figure: Figure, size: Size) => Blob | Promise<Blob>) => async () =>
        download(await make(await remade(), exportSize(id)), trace.info.name, id, extension);
    return [
      { label: `${prefix}SVG`, run: save("svg", svgBlob) },
      { label: `${prefix}PNG`, run: save("png", pngBlob) },
      { label: `${prefix}Data as CSV`, run: save("csv", (figure) => dataCsv(trace, figure)) },
      {
        label: `${prefix}Show data`,
        run: async () => setTable(await dataTable(trace, await remade())),
      },
    ];
  }

  const actions = [
    ...actionsFor(figureId, ""),
    ...(histogramId ? actionsFor(histogramId, "Histogram: ") : []),
  ];
  return (
    <>
      <ActionMenu className="link" label={`Export ${title}`} actions={actions}>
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
});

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
