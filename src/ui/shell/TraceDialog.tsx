import { formatNumber } from "../../result/format";
import { describeLines } from "../../result/row-account";
import { Sheet } from "../components/Sheet";
import { useTrace } from "../state/traces";

/** Where every row went, and what the file says about itself. */
export function TraceDialog({ onClose }: { onClose: () => void }) {
  const { info, traceJobs, clock } = useTrace();
  const { read, folded, leftOut } = info.rows;
  const tallies = [
    ...folded.map((tally) => ({ fate: "Folded into a job", ...tally })),
    ...leftOut.map((tally) => ({ fate: "Left out", ...tally })),
  ];
  const dates =
    clock.origin === null
      ? "The log has no start date, so times count from its zero."
      : `Dates are in ${clock.zone}.`;
  return (
    <Sheet title={info.name} onClose={onClose}>
      <p>
        {info.credit && (
          <>
            <strong>Credit: {info.credit}.</strong>{" "}
          </>
        )}
        {dates}
      </p>
      {info.warnings.map((warning) => (
        <p key={warning} className="warning">
          {warning}
        </p>
      ))}
      <h3>Rows</h3>
      <table className="facts">
        <tbody>
          <Count label="Read" count={read} />
          <Count label="Jobs" count={traceJobs} />
          {tallies.map((tally) => (
            <Count
              key={tally.reason}
              label={tally.fate}
              count={tally.count}
              detail={`${tally.reason} (${describeLines(tally)})`}
            />
          ))}
          {leftOut.length === 0 && <Count label="Left out" count={0} />}
        </tbody>
      </table>
      <h3>Header</h3>
      {info.facts.length === 0 && <p>The file has no header.</p>}
      <table className="facts">
        <tbody>
          {[...info.facts.entries()].map(([position, { key, value }]) => (
            <tr key={position}>
              <th scope="row">{key}</th>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Sheet>
  );
}

function Count({ label, count, detail }: { label: string; count: number; detail?: string }) {
  return (
    <tr>
      <th scope="row">{label}</th>
      <td>
        {formatNumber(count)} <span className="quiet">{detail}</span>
      </td>
    </tr>
  );
}
