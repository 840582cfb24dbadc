import { useState } from "react";
import type { Writing } from "../../formats/write/writers";
import { session } from "../../workers/client";
import { download, downloadName } from "../components/download";
import { Sheet } from "../components/Sheet";
import { notify, showWarnings } from "../state/notices";
import { useRoute } from "../state/route";
import { useTrace } from "../state/traces";

const FORMATS: Record<Writing["to"], { label: string; extension: string }> = {
  csv: { label: "CSV", extension: "csv" },
  parquet: { label: "Parquet", extension: "parquet" },
  swf: { label: "SWF", extension: "swf" },
  batsim: { label: "Batsim 4 workload", extension: "json" },
  batsim5: { label: "Batsim 5 workload", extension: "json" },
};

/** Writes the selected jobs for another tool. */
export function SaveJobs({ onClose }: { onClose: () => void }) {
  const { id, info } = useTrace();
  const [anonymise, setAnonymise] = useState(false);

  async function save(to: Writing["to"]) {
    const { content, warnings } = await session.write(id, useRoute.getState().clauses, {
      to,
      anonymise,
    });
    download(
      content,
      downloadName(anonymise ? "anonymous" : info.name, "jobs", FORMATS[to].extension),
    );
    showWarnings(warnings);
  }

  return (
    <Sheet title="Save the selected jobs" onClose={onClose}>
      <p>
        The file has the jobs that the rules and the selection leave. SWF and Batsim workloads have
        numbers for names in any case.
      </p>
      <label className="row">
        <input
          type="checkbox"
          checked={anonymise}
          onChange={({ target }) => setAnonymise(target.checked)}
        />
        Replace names and ids with numbers, and leave out the log's other columns
      </label>
      <div className="row">
        {Object.entries(FORMATS).map(([to, { label }]) => (
          <button
            key={to}
            type="button"
            className="button"
            onClick={() => save(to as Writing["to"]).catch(notify)}
          >
            {label}
          </button>
        ))}
      </div>
    </Sheet>
  );
}
