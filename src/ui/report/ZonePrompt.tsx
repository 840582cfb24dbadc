import { useState } from "react";
import { ImportReport } from "../import/ImportReport";
import { useTrace } from "../state/traces";

/** A period is cut at midnight, and UTC's is seldom the site's. */
export function ZonePrompt() {
  const { clock, settings, info } = useTrace();
  const [isOpen, setOpen] = useState(false);
  if (info.synthetic || clock.origin === null || clock.zone !== "UTC" || settings.zone) return null;
  return (
    <>
      <button type="button" className="button" onClick={() => setOpen(true)}>
        Set the time zone
      </button>
      {isOpen && <ImportReport onClose={() => setOpen(false)} />}
    </>
  );
}
