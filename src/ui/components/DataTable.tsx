import { memo, type ReactNode, useState } from "react";
import type { Row, Table } from "../../figures/table";
import { cellTexts } from "../../figures/table-text";
import { picksOf, togglePick } from "../../trace/expression/compose";
import { counted, formatValue, shortened, withShortWords } from "../../trace/format";
import { setClause, useClause } from "../state/route";
import { useIsPending } from "../state/use-deferred-parts";
import { Card } from "./Card";
import { PinTable } from "./PinTable";
import { Spark } from "./Spark";
import { Swatch } from "./Swatch";
import { TableExport } from "./TableExport";
import { TableHead } from "./TableHead";
import {
  type ColumnSpec,
  cellProps,
  type ModelRow,
  NO_LAYOUT,
  specOf,
  useTableModel,
} from "./table-model";

const INITIAL_ROWS = 100;
const SPARKS = "(sparks)";

interface Props {
  table: Table;
  onPick?: () => void;
  /** For tables in which clicking a row does something other than select jobs. */
  choice?: { isChosen(row: Row): boolean; choose(row: Row): void };
  /** Shown beside the Export button. */
  tools?: ReactNode;
}

/** Keyed by the table's id, so that a different table starts with a fresh column layout. */
export function DataTable(props: Props) {
  return <ResultTable key={props.table.id} {...props} />;
}

const ResultTable = memo(({ table, onPick, choice }: Props) => {
  const { title, rows, clock, picks, colours, sparks, sortable } = table;
  const [limit, setLimit] = useState(INITIAL_ROWS);
  const [layout, setLayout] = useState(NO_LAYOUT);
  const columns: ColumnSpec[] = table.columns.map((column) => ({ ...column, sortable }));
  if (sparks) columns.push({ key: SPARKS, label: sparks.label, unit: "text" });
  const { table: model, headers } = useTableModel({ columns, rows, layout, setLayout });
  const current = useClause(picks?.source ?? "");
  const picked = picksOf(current);
  if (rows.length === 0) return <p className="message quiet">None.</p>;

  // The first column names a row, wherever it is moved to.
  const [nameColumn] = columns;
  const cells = headers.map((header) => ({ ...specOf(header.column), props: cellProps(header) }));
  const styled = table.rowStyles && cellTexts(table);
  function textOf(index: number, { key, unit }: ColumnSpec): ReactNode {
    if (!styled) return withShortWords(formatValue(rows[index][key], unit, clock));
    const text = styled[index][table.columns.findIndex((column) => column.key === key)];
    return table.rowStyles?.[index].bold === key ? <strong>{text}</strong> : text;
  }
  /** Picks, colours and sparklines are indexed by `index`, the row's position before sorting. */
  function renderRow({ index, original: row }: ModelRow) {
    const pick = picks?.expressions[index];
    const isPicked = choice?.isChosen(row) ?? (pick !== undefined && picked.includes(pick));
    const text = formatValue(row[nameColumn.key], nameColumn.unit, clock);
    const name = (
      <>
        <Swatch colour={colours?.[index]} />
        {shortened(text)}
      </>
    );
    return (
      <tr
        key={index}
        className={(pick || choice) && (isPicked ? "pickable picked" : "pickable")}
        onClick={({ shiftKey }) => {
          if (!picks || !pick) return choice?.choose(row);
          setClause(picks.source, togglePick(current, pick, shiftKey));
          onPick?.();
        }}
      >
        {cells.map(({ key, unit, label, props }) =>
          key === nameColumn.key ? (
            <th key={key} scope="row" {...props}>
              {pick || choice ? (
                <button
                  type="button"
                  aria-pressed={isPicked}
                  aria-label={`Select ${nameColumn.label} ${text}`}
                >
                  {name}
                </button>
              ) : (
                name
              )}
            </th>
          ) : (
            <td key={key} {...props}>
              {sparks && key === SPARKS ? (
                <Spark counts={sparks.counts[index]} />
              ) : (
                textOf(index, { key, unit, label })
              )}
            </td>
          ),
        )}
      </tr>
    );
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="scroller" tabIndex={0} aria-label={`Rows of ${title}`}>
      <table className={layout.widths ? "data resized" : "data"}>
        <TableHead headers={headers} layout={layout} setLayout={setLayout} />
        <tbody>{model.getRowModel().rows.slice(0, limit).map(renderRow)}</tbody>
      </table>
      {rows.length > limit && (
        <button
          type="button"
          className="link more"
          onClick={() => setLimit(limit + 4 * INITIAL_ROWS)}
        >
          Show more of the {counted(rows.length, "row")}
        </button>
      )}
    </section>
  );
});

export function TableCard({
  table,
  onPick,
  choice,
  tools,
  showCount,
  className,
}: Omit<Props, "table"> & { table?: Table; showCount?: boolean; className?: string }) {
  const isPending = useIsPending(table);
  if (!table) return null;
  if (isPending && table.columns.length === 0)
    return (
      <Card title={table.title} hint={table.hint} className={className} isPending>
        <div className="scroller" />
      </Card>
    );
  const exporter = (
    <TableExport
      id={table.id}
      title={table.title}
      rowCount={table.rows.length}
      table={() => table}
    />
  );
  const heading = showCount
    ? `${table.title} (${formatValue(table.rows.length, "count", table.clock)})`
    : undefined;
  return (
    <Card
      title={table.title}
      heading={heading}
      hint={table.hint}
      tip={table.tip}
      tools={
        <>
          {tools}
          <PinTable table={table} />
          {exporter}
        </>
      }
      className={className}
      isPending={isPending}
    >
      <DataTable table={table} onPick={onPick} choice={choice} />
    </Card>
  );
}
