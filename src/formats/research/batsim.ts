import { FIELDS } from "../../trace/fields";
import { counted } from "../../trace/format";
import { FIELD_UNITS, JobDraft } from "../layouts/job-draft";
import { textColumn, withTexts } from "../layouts/other-columns";
import type { Part } from "../part";
import { numberIn } from "../schedulers/job-records";
import { isObject, type JsonObject, type JsonReading } from "../table/json-values";
import type { RawTable } from "../table/raw-table";
import { readHosts } from "../values/host-lists";
import { countInRanges, numbersNamed } from "../values/numbers";
import { statusCode } from "../values/statuses";

const UNITS = { ...FIELD_UNITS, time: "s" };

/** A simulation's `jobs.csv`. Two runs of one workload are different logs, so none ever merge. */
export function batsimResults(table: RawTable): Part {
  const draft = new JobDraft(table, {
    format: "Batsim results",
    columns: {
      id: "job_id",
      requestedProcessors: "requested_number_of_resources requested_number_of_processors",
      executable: "profile",
      processors: "",
      energy: "consumed_energy",
    },
    units: UNITS,
    redundant: "success turnaroundtime allocatedresources allocatedprocessors hackyjobid",
    log: false,
  });
  const allocation = table.find("allocated_resources", "allocated_processors");
  const sizes = allocation?.read({
    number: () => 1,
    date: () => NaN,
    text: (ranges) => countInRanges(ranges.split(/\s+/)),
  }).values;
  if (sizes) draft.fill("processors", (row) => sizes[row]);
  draft.details.hosts = () =>
    allocation &&
    withTexts(textColumn(FIELDS.hosts.label, allocation), (ranges) =>
      readHosts(`[${ranges.split(/\s+/)}]`),
    );
  for (const [row, success] of numbersNamed(table, "success").entries()) {
    if (Number.isNaN(draft.status[row]) && success >= 0)
      draft.status[row] = statusCode(success ? "completed" : "failed");
  }
  return draft.finish();
}

/** A simulation's input. Only a delay profile states a run time. */
export function batsimWorkload(table: RawTable): JsonReading {
  const cell = (value: unknown) => (typeof value === "number" ? value : String(value ?? ""));
  return {
    take: ({ id, subtime, res, walltime, profile }, line) =>
      table.addRecord(
        {
          id: cell(id),
          submit: cell(subtime),
          requestedProcessors: cell(res),
          requestedTime: cell(walltime),
          executable: cell(profile),
        },
        line,
      ),
    finish({ nb_res: machineSize, profiles, description }) {
      const draft = new JobDraft(table, {
        format: "Batsim workload",
        units: UNITS,
        internal: true,
        log: false,
      });
      const [runtime, limit] = [draft.numbers("runtime"), draft.numbers("requestedTime")];
      let killed = 0;
      for (let row = 0; row < table.count; row++) {
        runtime[row] = delayOf(
          isObject(profiles) ? profiles : {},
          draft.source("executable")?.textAt(row) ?? "",
        );
        if (!(limit[row] > 0 && runtime[row] > limit[row])) continue;
        [runtime[row], draft.status[row]] = [limit[row], statusCode("timeout")];
        killed++;
      }
      const { warnings, facts } = table.report;
      const unknown = runtime.filter(Number.isNaN).length;
      if (unknown > 0)
        warnings.push(
          `The run time of ${counted(unknown, "job")} depends on the simulated platform, and is unknown.`,
        );
      if (killed > 0)
        warnings.push(
          `For ${counted(killed, "job")} the walltime is below the delay, and is the run time.`,
        );
      if (typeof description === "string") facts.push({ key: "Description", value: description });
      return {
        ...draft.finish(),
        machineSize: Number(machineSize) > 0 ? Number(machineSize) : undefined,
      };
    },
  };
}

function delayOf(profiles: JsonObject, name: string): number {
  const profile = profiles[name];
  return isObject(profile) && /^delay/i.test(String(profile.type)) ? numberIn(profile.delay) : NaN;
}
