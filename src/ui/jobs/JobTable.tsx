import { useCallback, useMemo, useState } from "react";
import type { Row } from "../../figures/table";
import type { FieldState } from "../../project/state";
import { capitalised, counted, formatNumber, NOUNS, shortened } from "../../trace/format";
import { traces } from "../../workers/client";
import { Card } from "../components/Card";
import { nextSort, type Sort } from "../components/sorting";
import { TableExport } from "../components/TableExport";
import { notify } from "../state/notices";
import { useRoute } from "../state/route";
import { useTrace } from "../state/traces";
import { useLatest, useSteady } from "../state/use-latest";
import { ColumnMenu } from "./ColumnMenu";
import { ComputedColumns } from "./ComputedColumns";
import { JOB_SOURCE } from "./JobCell";
import { JobDetails } from "./JobDetails";
import { JobRows } from "./JobRows";
import { useRowWindow, VISIBLE_ROWS } from "./use-row-window";

const USUAL_COLUMNS =
  /^(id|submit|user|processors|wait|runtime|requestedTime|status)$|\.(simulatedWait|forecast|(burst|job|user)Cluster)$/;
const MOST_COLUMNS = 20;
const NO_ROWS: Row[] = [];

const widthOf = ({ label, unit }: FieldState) =>
  Math.max(unit === "time" ? 132 : unit === "text" ? 100 : 76, 6.4 * shortened(label).length + 26);

/** Shows a window onto the selected jobs. The worker sorts them and hands over only that window. */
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
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const [sort, setSort] = useState<Sort>();
  const available = useMemo(() => trace.fields.filter(({ alias }) => !alias), [trace.fields]);
  const fields = useMemo(
    () =>
      available.filter(
        ({ key }, i) =>
          toggled[key] ??
          (kind !== "jobs"
            ? i < MOST_COLUMNS
            : USUAL_COLUMNS.test(key) || trace.computed.some(({ name }) => name === key)),
      ),
    [available, toggled, kind, trace.computed],
  );
  const query = useMemo(
    () => ({
      fields: fields.map(({ key }) => key),
      sort: sort && { field: sort.key, descending: sort.order === "descending" },
    }),
    [fields, sort],
  );

  const { offset, scroller, spacer } = useRowWindow(JSON.stringify([clauses, sort, trace.rules]));
  const { value: page, busy } = useLatest(
    useCallback(
      () => traces.page(trace.id, clauses, query, offset, VISIBLE_ROWS),
      [trace, clauses, query, offset],
    ),
  );
  const { total = 0, offset: first = 0, rows = NO_ROWS } = page ?? {};

  const wholeTable = async () => {
    const all = await traces.page(trace.id, clauses, query, 0, total);
    return { id: "jobs", title, clock: trace.clock, columns: fields, rows: all.rows };
  };
  const [detailed, setDetailed] = useState<Row>();
  const onDetails = useSteady((place: number) => {
    const everything = { ...query, fields: available.map(({ key }) => key) };
    traces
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
        fields={available}
        shown={query.fields}
        onToggle={(key) => setToggled({ ...toggled, [key]: !query.fields.includes(key) })}
      />
      <TableExport
        id="jobs"
        title={title}
        rowCount={total}
        table={wholeTable}
        csv={() => traces.csv(trace.id, clauses, query)}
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
          <table className="data" aria-rowcount={total + 1}>
            <thead>
              <tr aria-rowindex={1}>
                {fields.map((field) => (
                  <th
                    key={field.key}
                    scope="col"
                    className={field.unit}
                    style={{ width: widthOf(field) }}
                    aria-sort={sort?.key === field.key ? sort.order : undefined}
                  >
                    <button
                      type="button"
                      onClick={() => setSort(nextSort(sort, field.key, field.unit))}
                    >
                      {shortened(field.label)}
                    </button>
                  </th>
                ))}
                <td className="opener" />
              </tr>
            </thead>
            <JobRows fields={fields} rows={rows} first={first} onDetails={onDetails} />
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
