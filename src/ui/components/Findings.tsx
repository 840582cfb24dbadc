import { groups } from "d3-array";
import type { Table } from "../../figures/table";
import { withShortWords } from "../../trace/format";

/** A paragraph for each topic, which opens with its answer. */
export function Findings({ table }: { table?: Table }) {
  if (!table) return null;
  return (
    <section className="card stack findings" aria-label={table.title}>
      {table.rows.length === 0 && <p className="quiet">{table.title}</p>}
      {groups(table.rows, ({ topic }) => topic).map(([topic, [answer, ...rest]]) => (
        <p key={topic}>
          <strong>{withShortWords(String(answer.finding))}</strong>{" "}
          {withShortWords(rest.map(({ finding }) => finding).join(" "))}
        </p>
      ))}
    </section>
  );
}
