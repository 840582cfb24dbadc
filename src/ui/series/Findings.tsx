import type { Table } from "../../result/table";

export function Findings({ table }: { table: Table }) {
  const [first, ...rest] = table.rows.map(({ finding }) => finding);
  return (
    <section className="card" aria-label={table.title}>
      <p>
        <strong>{first}</strong> {rest.join(" ")}
      </p>
    </section>
  );
}
