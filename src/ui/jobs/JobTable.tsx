import { useCallback, useMemo, useState } from "react";
import type { Row } from "../../figures/table";
import { sourceIn } from "../../project/document";
import { capitalised, counted, formatNumber, NOUNS } from "../../trace/format";
import { RESOURCES } from "../../trace/resources";
import { session } from "../../workers/client";
import { Card } from "../components/Card";
import { TableExport } from "../components/TableExport";
import { TableHead } from "../components/TableHead";
import { NO_LAYOUT, type SetLayout, specOf, useTableModel } from "../components/table-model";
import { useDocument } from "../state/history";
import { notify } from "../state/notices";
import { useRoute } from "../state/route";
import { useTrace } from "../state/traces";
import { useLatest, useStableCallback } from "../state/use-latest";
import { setDisplay } from "../state/views";
import { ColumnMenu } from "./ColumnMenu";
import { ComputedColumns } from "./ComputedColumns";
import { JOB_SOURCE } from "./JobCell";
import { JobDetails } from "./JobDetails";
import { JobRows } from "./JobRows";
import { useRowWindow, VISIBLE_ROWS } from "./use-row-window";

const DEFAULT_COLUMNS =
  /^(id|submit|user|wait|runtime|requestedTime|status)$|\.(simulatedWait|forecast|(burst|job|user)Cluster)$/;
const MAX_COLUMNS = 20;
const NO_ROWS: Row[] = [];

/** The column layout, which is saved with the trace's display settings. */
function useLayout(id: string) {
  const layout = useDocument((document) => sourceIn(document, id)?.display?.jobTable);
  const setLayout: SetLayout = useCallback(
    (change) => setDisplay(id, ({ jobTable = NO_LAYOUT }) => ({ jobTable: change(jobTable) })),
    [id],
  );
  return [layout ?? NO_LAYOUT, setLayout] as const;
}

/** The selected jobs. The worker sorts them, and sends only the visible rows. */
export function JobTable() {
  const trace = useTrace();
  const { kind } = trace.info;
  const noun = NOUNS[kind].row;
  const title = `${capitalised(noun)}s`;
  const allClauses = useRoute((route) => route.clauses);
  const clauses = useMemo(
    () => allClauses.filter(({ source }) => source !== JOB_SOURCE),
    [allClauses],
  );
  const [layout, setLayout] = useLayout(trace.id);
  const columns = useMemo(() => {
    // A log of GPUs shows their number whatever the switch says.
    const sizes: string[] = [
      "processors",
      ...(trace.resources.includes("gpus") ? ["gpus"] : []),
      RESOURCES[trace.resource].size,
    ];
    const isShownByDefault = (key: string, place: number) =>
      kind !== "jobs"
        ? place < MAX_COLUMNS
        : DEFAULT_COLUMNS.test(key) ||
          sizes.includes(key) ||
          trace.computed.some(({ name }) => name === key);
    return trace.fields
      .filter(({ alias }) => !alias)
      .map(({ key, label, unit }, i) => ({
        key,
        label,
        unit,
        sortable: true,
        hidden: !isShownByDefault(key, i),
      }));
  }, [trace.fields, trace.computed, trace.resources, trace.resource, kind]);
  const { sort, shown } = layout;
  const query = useMemo(() => {
    const visible = columns.filter(({ key, hidden }) => shown?.[key] ?? !hidden);
    return { fields: visible.map(({ key }) => key), sort };
  }, [columns, shown, sort]);

  const { offset, scroller, spacer } = useRowWindow(JSON.stringify([clauses, sort, trace.rules]));
  const { value: page, busy } = useLatest(
    useCallback(
      () => session.page(trace.id, clauses, query, offset, VISIBLE_ROWS),
      [trace, clauses, query, offset],
    ),
  );
  const { total = 0, offset: first = 0, rows = NO_ROWS } = page ?? {};
  const { table, headers } = useTableModel({
    columns,
    rows,
    layout,
    setLayout,
    manualSorting: true,
  });
  const onScreen = () => headers.map(({ column }) => specOf(column));

  const wholeTable = async () => {
    const all = await session.page(trace.id, clauses, query, 0, total);
    return { id: "jobs", title, clock: trace.clock, columns: onScreen(), rows: all.rows };
  };
  const [detailed, setDetailed] = useState<Row>();
  const onDetails = useStableCallback((place: number) => {
    const everything = { ...query, fields: columns.map(({ key }) => key) };
    session
      .page(trace.id, clauses, everything, place, 1)
      .then(({ rows }) => setDetailed(rows[0]), notify);
  });
  const tools = (
    <>
      <span className="quiet">
        {total > 0 &&
          `${formatNumber(first + 1)}–${formatNumber(first + rows.length)} of ${counted(total, noun)}`}
      </span>
      <ComputedColumns className="link" />
      <ColumnMenu
        fields={columns}
        shown={query.fields}
        onToggle={(key) => table.getColumn(key)?.toggleVisibility()}
      />
      <TableExport
        id="jobs"
        title={title}
        rowCount={total}
        table={wholeTable}
        csv={() =>
          session.csv(trace.id, clauses, { fields: onScreen().map(({ key }) => key), sort })
        }
      />
    </>
  );
  return (
    <Card title={title} tools={tools}>
      <section
        className="job-rows"
        aria-label={`Rows of ${title}`}
        aria-busy={busy}
        {...scroller(total)}
      >
        <div style={spacer(total)}>
          <table className={layout.widths ? "data resized" : "data"} aria-rowcount={total + 1}>
            <TableHead headers={headers} layout={layout} setLayout={setLayout} windowed />
            <JobRows
              headers={headers}
              rows={table.getRowModel().rows}
              first={first}
              onDetails={onDetails}
            />
          </table>
          {page?.total === 0 && <p className="message quiet">No {noun} matches.</p>}
        </div>
      </section>
      {detailed && (
        <JobDetails
          job={detailed}
          title={`${title.slice(0, -1)} ${detailed.id ?? ""}`}
          onClose={() => setDetailed(undefined)}
        />
      )}
    </Card>
  );
}
