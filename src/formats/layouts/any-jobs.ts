import { csvText } from "../../trace/csv-lines";
import type { Part } from "../format";
import type { RawTable } from "../table/raw-table";
import { JobDraft, OWN_UNITS } from "./job-draft";

export function anyJobs(table: RawTable): Part {
  const draft = new JobDraft(table, { format: "Table of jobs" });
  if (!draft.has("submit") && !draft.has("start") && !(draft.has("end") && draft.has("runtime"))) {
    throw table.ask("columns", "has no column that is known to hold submission or start times.");
  }
  return draft.finish();
}

/** What Queuelore writes as CSV. */
export function ownJobs(table: RawTable): Part {
  for (const { texts } of table.columns) {
    for (const [code, text] of texts.entries())
      if (csvText(text.slice(1)) === text) texts[code] = text.slice(1);
  }
  return new JobDraft(table, {
    format: "Queuelore CSV",
    units: { ...OWN_UNITS, time: "s" },
  }).finish();
}
