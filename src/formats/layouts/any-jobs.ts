import { isTimeZone } from "../../math/calendar";
import { csvText } from "../../trace/csv-lines";
import { FIELDS } from "../../trace/fields";
import type { Part } from "../part";
import { expandArrays } from "../slurm/arrays";
import { addSiteResources, readListedCounts, readListedMemoryAndGpus } from "../slurm/resources";
import { foldSteps, hasSteps } from "../slurm/steps";
import { readUsage } from "../slurm/usage";
import { plainName } from "../table/names";
import type { RawTable } from "../table/raw-table";
import { TRACE_COLUMNS } from "../trace-columns";
import { FIELD_UNITS, JobDraft } from "./job-draft";
import { countListColumns } from "./list-columns";

export function anyJobs(table: RawTable): Part {
  addSiteResources(table);
  const draft = new JobDraft(table, { format: "Table of jobs", guessesNames: true });
  if (!draft.has("submit") && !draft.has("start") && !(draft.has("end") && draft.has("runtime"))) {
    throw table.ask("columns", "has no column that is known to hold submission or start times.");
  }
  readListedCounts(draft);
  countListColumns(draft);
  readListedMemoryAndGpus(draft);
  draft.leaveOutSuspension();
  if (hasSteps(draft)) readUsage(draft, foldSteps(draft));
  return expandArrays(draft.finish(), table.limits);
}

/** What Queuelore writes as CSV. */
export function queueloreJobs(table: RawTable): Part {
  for (const { texts } of table.columns) {
    for (const [code, text] of texts.entries())
      if (csvText(text.slice(1)) === text) texts[code] = text.slice(1);
  }
  const stated = (name: keyof typeof TRACE_COLUMNS) => table.find(name)?.textAt(0) ?? "";
  const part = new JobDraft(table, {
    format: "Queuelore CSV",
    columns: Object.fromEntries(Object.keys(FIELDS).map((field) => [field, field])),
    units: { ...FIELD_UNITS, time: "s" },
    redundant: Object.keys(TRACE_COLUMNS).map(plainName).join(" "),
  }).finish();
  const zone = stated("traceTimeZone");
  return {
    ...part,
    origin: part.origin ?? (Number(stated("traceStartTime")) || null),
    zone: zone && isTimeZone(zone) ? zone : undefined,
    machineSize: Number(stated("traceMachineSize")) || undefined,
    opensAt: Number(stated("traceOpensAt")) || undefined,
  };
}
