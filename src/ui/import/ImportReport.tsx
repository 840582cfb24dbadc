import { counted, formatNumber, formatValue, NOUNS } from "../../trace/format";
import { describeLines } from "../../trace/row-account";
import { Sheet } from "../components/Sheet";
import { notify } from "../state/notices";
import { readAgain } from "../state/rereading";
import { type OpenTrace, useTrace } from "../state/traces";
import { SettingsForm } from "./SettingsForm";

const PARTS_LISTED = 12;
/** The report says when one of these is missing, since most views need them. */
const KEY_FIELDS = {
  wait: "wait",
  runtime: "run time",
  processors: "processors",
  requestedTime: "requested time",
  status: "status",
  user: "user",
};

/** What a file was read as, where every row went, and how to read it differently. */
export function ImportReport({ onClose }: { onClose: () => void }) {
  const trace = useTrace();
  const { info, clock, settings, machineSize } = trace;
  const { kind, format, parts, preview } = info;
  const isDated = clock.origin !== null;
  return (
    <Sheet title={info.name} size="broad" onClose={onClose}>
      <p>
        Read as a {NOUNS[kind].whole}: <strong>{format}</strong>.{" "}
        {parts.length > 1 &&
          `Merged from ${counted(parts.length, "file")}: ${parts.slice(0, PARTS_LISTED).join(", ")}${parts.length > PARTS_LISTED ? ", …" : "."} `}
        {isDated && `Dates are in ${clock.zone}. `}
        {!isDated && kind === "jobs" && "The log has no start date, so times count from its zero. "}
        {info.credit && <strong>Credit: {info.credit}.</strong>}
      </p>
      <Rows trace={trace} />
      {kind === "jobs" && <Fields trace={trace} />}
      {info.warnings.length > 0 && <h3>Warnings</h3>}
      {info.warnings.map((warning) => (
        <p key={warning} className="warning">
          {warning}
        </p>
      ))}
      {!info.synthetic && (
        <>
          <h3>How it is read</h3>
          <SettingsForm
            key={JSON.stringify(settings)}
            settings={settings}
            preview={preview}
            current={{
              kind,
              format,
              zone: isDated ? clock.zone : undefined,
              capacity: machineSize,
            }}
            action="Read again"
            onSubmit={(given) => {
              onClose();
              readAgain(trace, given).catch(notify);
            }}
          />
        </>
      )}
      {info.facts.length > 0 && <h3>Header</h3>}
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

function Rows({ trace: { info, traceJobs } }: { trace: OpenTrace }) {
  const { read, folded, leftOut } = info.rows;
  const { row } = NOUNS[info.kind];
  const tallies = [
    ...folded.map((tally) => ({ outcome: `Folded into a ${row}`, ...tally })),
    ...leftOut.map((tally) => ({ outcome: "Left out", ...tally })),
  ];
  const counts = {
    "Rows read": read,
    [`Kept as ${row}s`]: traceJobs,
    ...(leftOut.length === 0 && { "Left out": 0 }),
  };
  return (
    <table className="facts">
      <tbody>
        {Object.entries(counts).map(([label, count]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{formatNumber(count)}</td>
          </tr>
        ))}
        {tallies.map((tally) => (
          <tr key={tally.reason}>
            <th scope="row">{tally.outcome}</th>
            <td>
              {counted(tally.count, "row")}:{" "}
              <span className="quiet">
                {tally.reason} ({describeLines(tally, info.rows)})
              </span>
              {tally.example && <code className="example">{tally.example}</code>}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Fields({ trace: { info, fields, traceJobs, clock } }: { trace: OpenTrace }) {
  const present = fields.filter(({ key }) => Object.hasOwn(info.known, key));
  const absent = Object.entries(KEY_FIELDS).flatMap(([key, name]) => (info.known[key] ? [] : name));
  // Rounded down, so that 99.97% does not show as 100%.
  const shareOf = (key: string) =>
    Math.max(0.001, Math.floor((1000 * info.known[key]) / traceJobs) / 1000);
  return (
    <>
      <h3>Fields, and the share of jobs that have them</h3>
      <ul className="present">
        {present.map(({ key, label }) => (
          <li key={key} title={`${key}: ${counted(info.known[key], "job")}`}>
            {label} <span className="quiet">{formatValue(shareOf(key), "share", clock)}</span>
          </li>
        ))}
      </ul>
      {absent.length > 0 && (
        <p className="quiet">
          The log has no {new Intl.ListFormat("en-GB", { type: "disjunction" }).format(absent)}.
        </p>
      )}
    </>
  );
}
