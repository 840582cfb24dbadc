import { type ReactNode, useState } from "react";
import type { Row, Table } from "../../figures/table";
import { picksOf, togglePick } from "../../trace/expression/compose";
import { counted, formatValue, shortened, withShortWords } from "../../trace/format";
import { setClause, useClause } from "../state/route";
import { Card } from "./Card";
import { Spark } from "./Spark";
import { Swatch } from "./Swatch";
import { nextSort, type Sort, sortedRows } from "./sorting";
import { TableExport } from "./TableExport";

const ROWS_AT_A_TIME = 100;

interface Props {
  table: Table;
  onPick?: () => void;
  /** Where a row stands for something other than jobs to select. */
  choice?: { isChosen(row: Row): boolean; choose(row: Row): void };
  /** Beside Export. */
  tools?: ReactNode;
}

export function DataTable({ table, onPick, choice }: Props) {
  const { title, columns, rows, clock, picks, colours, sparks } = table;
  const [limit, setLimit] = useState(ROWS_AT_A_TIME);
  const [sort, setSort] = useState<Sort>();
  const current = useClause(picks?.source ?? "");
  const picked = picksOf(current);
  if (rows.length === 0) return <p className="message quiet">None.</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="scroller" tabIndex={0} aria-label={`Rows of ${title}`}>
      <table className="data">
        <thead>
          <tr>
            {columns.map(({ key, label, unit }) => (
              <th
                key={key}
                scope="col"
                className={unit}
                aria-sort={sort?.key === key ? sort.order : undefined}
              >
                {table.sortable ? (
                  <button type="button" onClick={() => setSort(nextSort(sort, key, unit))}>
                    {shortened(label)}
                  </button>
                ) : (
                  shortened(label)
                )}
              </th>
            ))}
            {sparks && (
              <th scope="col" className="text">
                {sparks.label}
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {sortedRows(rows, sort)
            .slice(0, limit)
            .map(([position, row]) => {
              const pick = picks?.expressions[position];
              const isPicked =
                choice?.isChosen(row) ?? (pick !== undefined && picked.includes(pick));
              const [first, ...rest] = columns.map(({ key, unit }) =>
                formatValue(row[key], unit, clock),
              );
              const name = (
                <>
                  <Swatch colour={colours?.[position]} />
                  {shortened(first)}
                </>
              );
              return (
                <tr
                  key={position}
                  className={(pick || choice) && (isPicked ? "pickable picked" : "pickable")}
                  onClick={({ shiftKey }) => {
                    if (!picks || !pick) return choice?.choose(row);
                    setClause(picks.source, togglePick(current, pick, shiftKey));
                    onPick?.();
                  }}
                >
                  <th scope="row" className={columns[0].unit}>
                    {pick || choice ? (
                      <button
                        type="button"
                        aria-pressed={isPicked}
                        aria-label={`Select ${columns[0].label} ${first}`}
                      >
                        {name}
                      </button>
                    ) : (
                      name
                    )}
                  </th>
                  {columns.slice(1).map(({ key, unit }, i) => (
                    <td key={key} className={unit}>
                      {withShortWords(rest[i])}
                    </td>
                  ))}
                  {sparks && (
                    <td className="text">
                      <Spark counts={sparks.counts[position]} />
                    </td>
                  )}
                </tr>
              );
            })}
        </tbody>
      </table>
      {rows.length > limit && (
        <button
          type="button"
          className="link more"
          onClick={() => setLimit(limit + 4 * ROWS_AT_A_TIME)}
        >
          Show more of the {counted(rows.length, "row")}
        </button>
      )}
    </section>
  );
}

export function TableCard({
  table,
  onPick,
  choice,
  tools,
  showCount,
  className,
}: Omit<Props, "table"> & { table?: Table; showCount?: boolean; className?: string }) {
  if (!table) return null;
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
          {exporter}
        </>
      }
      className={className}
    >
      <DataTable table={table} onPick={onPick} choice={choice} />
    </Card>
  );
}
