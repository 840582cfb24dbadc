import { counted } from "../../trace/format";
import { merge } from "../state/rereading";
import { type OpenTrace, useTrace, useWork } from "../state/traces";

const layoutOf = ({ info, clock }: OpenTrace) =>
  JSON.stringify([
    info.kind,
    clock.origin,
    Object.keys(info.known).filter((key) => key !== "series"),
  ]);

/** Series open apart. This offers to merge those that have the same measures. */
export function MergeOffer() {
  const trace = useTrace();
  const open = useWork((work) => work.open);
  const others = open.filter((each) => each.id !== trace.id && layoutOf(each) === layoutOf(trace));
  if (trace.info.kind !== "series" || others.length === 0) return null;
  return (
    <p className="quiet">
      {counted(others.length, "other open series has", "other open series have")} the same measures.{" "}
      <button type="button" className="button" onClick={() => merge(trace, ...others)}>
        Merge, and forecast the sum
      </button>
    </p>
  );
}
