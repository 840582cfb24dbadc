import type { Table } from "../../figures/table";
import { checkTables, EDITED, TABLE_IDS, type TableId } from "../../trace/cluster/tables";
import { TableCard } from "../components/DataTable";
import { Findings } from "../components/Findings";
import { type Draft, EditButton, RowsEditor } from "../components/RowsEditor";
import { RunPanel } from "../components/RunPanel";
import { View } from "../components/View";
import { PageBar } from "../components/ViewLinks";
import { SlurmScript } from "../import/ExportCommands";
import { chooseFiles } from "../shell/FileInput";
import { setCluster } from "../state/cluster";
import { newAction } from "../state/history";
import { useFirstRuns } from "../state/runs";
import { useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";

/** The cluster's tables, as they were read or inferred. */
export function ClusterView() {
  useFirstRuns("cluster", [{}]);
  const { id, cluster } = useTrace();
  const shown = usePresentation("cluster");
  const { findings, others = [] } = shown.tables;
  const form = (
    <div className="row">
      <button type="button" className="button" onClick={chooseFiles}>
        Open its files
      </button>
      {cluster && (
        <button
          type="button"
          className="button"
          onClick={() => setCluster(id, undefined, newAction("Forget the cluster"))}
        >
          Forget the description
        </button>
      )}
    </div>
  );
  const controls = (
    <>
      <PageBar />
      <RunPanel analysisId="cluster" form={form} />
      {!cluster && <SlurmScript />}
    </>
  );
  return (
    <View shown={shown} controls={controls}>
      <Findings table={findings} />
      {others.map((table) => (
        <TableCard
          key={table.id}
          table={table}
          tools={TABLE_IDS.includes(table.id as TableId) && <Editor table={table} />}
        />
      ))}
    </View>
  );
}

function Editor({ table }: { table: Table }) {
  const { id } = useTrace();
  const name = table.id as TableId;
  const keep = (rows?: Draft) =>
    setCluster(id, { [name]: rows, origins: { [name]: EDITED } }, newAction(`Edit ${table.title}`));

  function save(draft: Draft): void {
    const filled = (row: Draft[number]) =>
      Object.entries(row).flatMap(([key, cell]) => (cell?.trim() ? [[key, cell.trim()]] : []));
    const rows = draft
      .map(filled)
      .filter(({ length }) => length > 0)
      .map(Object.fromEntries);
    checkTables({ [name]: rows });
    keep(rows);
  }

  return (
    <EditButton
      title={table.title}
      editor={(close) => (
        <RowsEditor
          title={table.title}
          columns={table.allColumns ?? table.columns}
          rows={table.rows as Draft}
          onSave={save}
          reset={{ label: "Infer it from the log", run: () => keep() }}
          onClose={close}
        >
          Correct the cluster as it really is, in Slurm's own notation. It is saved with the
          project. To ask what a change would do, use Try a change.
        </RowsEditor>
      )}
    />
  );
}
