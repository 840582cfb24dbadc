import { useState } from "react";
import { counted } from "../../trace/format";
import { describeAccount } from "../../trace/row-account";
import { ImportReport } from "../import/ImportReport";
import { useTrace } from "../state/traces";

/** How many rows were read and left out. It opens the import report. */
export function RowAccount() {
  const { info } = useTrace();
  const [isOpen, setOpen] = useState(false);
  const needsALook = info.rows.leftOut.length > 0 || info.warnings.length > 0;
  return (
    <>
      <button
        type="button"
        className={`link account ${needsALook ? "warning" : ""}`}
        onClick={() => setOpen(true)}
      >
        {!info.synthetic && `${info.format}: `}
        {describeAccount(info.rows)}
        {info.warnings.length > 0 && `, ${counted(info.warnings.length, "warning")}`}
        {info.credit && <span> · Credit: {info.credit}</span>}
      </button>
      {isOpen && <ImportReport onClose={() => setOpen(false)} />}
    </>
  );
}
