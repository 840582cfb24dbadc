import { groups } from "d3-array";
import type { Table } from "../../result/table";

/** A paragraph for each topic, which opens with its answer. */
export function Findings({ table }: { table: Table }) {
  return (
    <section className="card stack" aria-label={table.title}>
      {groups(table.rows, ({ topic }) => topic).map(([topic, [answer, ...rest]]) => (
        <p key={topic}>
          <strong>{answer.finding}</strong> {rest.map(({ finding }) => finding).join(" ")}
        </p>
      ))}
    </section>
  );
}
