import { widened } from "../../math/numbers";
import { type Cell, cellAt, type NumberColumn, numberColumn } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { FIELDS } from "../../trace/fields";
import { profileText, resampled } from "../../trace/profiles";
import { seriesRowsOf } from "../../trace/series";
import { JobDraft } from "../layouts/job-draft";
import { textColumn } from "../layouts/other-columns";
import { inTimeOrder } from "../layouts/series";
import type { Part } from "../part";
import type { RawTable } from "../table/raw-table";
import { numbersNamed } from "../values/numbers";

const MILLISECONDS = 1000;

export function tasks(table: RawTable): Part {
  const isOld = table.has("maxCores");
  const draft = new JobDraft(table, {
    format: "OpenDC tasks",
    columns: { processors: "cpu_count maxCores", requestedMemory: "mem_capacity requiredMemory" },
    units: { time: "ms", duration: "ms", mebibytes: "KiB" },
  });
  // The older layout has an end but no start: a task runs from its submission.
  const [submit, end] = [draft.numbers("submit"), draft.numbers("end")];
  if (isOld) draft.fill("runtime", (row) => end[row] - submit[row]);
  end.fill(NaN);
  return draft.finish();
}

/** Opened alone, fragments are a series for each task, timed from the task's start. */
export function fragments(table: RawTable): Part {
  const id = table.find("id");
  if (!id)
    throw new InputError("has no id column, which OpenDC's fragments have. Choose another format.");
  const series = textColumn("Task", id);
  const duration = numbersNamed(table, "duration").map((ms) => ms / MILLISECONDS);
  const elapsed = new Float64Array(series.texts.length);
  const time = duration.map((seconds, row) => {
    const start = elapsed[series.codes[row]];
    elapsed[series.codes[row]] += seconds;
    return start;
  });
  const columns = {
    time: numberColumn("Time", "time", time),
    series,
    cpu_usage: numberColumn("CPU usage [MHz]", "number", numbersNamed(table, "cpu_usage")),
    ...(table.has("gpu_usage") && {
      gpu_usage: numberColumn("GPU usage [MHz]", "number", numbersNamed(table, "gpu_usage")),
    }),
    duration: numberColumn("Duration", "duration", duration),
  };
  const ordered = inTimeOrder(table, columns, { hasGaps: false });
  return {
    ...ordered,
    kind: "series",
    format: "OpenDC fragments",
    origin: null,
    report: table.report,
    supplement,
  };
}

function fits(part: Part, other: Part): boolean {
  if (other.format !== "OpenDC tasks" || part.columns.series.kind !== "text") return false;
  const rows = rowsById(other);
  return (
    part.columns.series.texts.filter((id) => rows.has(id)).length >
    part.columns.series.texts.length / 2
  );
}

const supplement: Part["supplement"] = {
  fits,
  combine(parts, others) {
    for (const part of parts) {
      const other = others.find((each) => fits(part, each));
      if (other) foldInto(part, other);
    }
    return others.length > 0 ? others : parts;
  },
};

/** Adds each task's mean and peak CPU use, its CPU time and its usage profile. */
function foldInto(part: Part, other: Part): void {
  const { series } = part.columns;
  if (series.kind !== "text") return;
  const [usage, duration] = [part.columns.cpu_usage, part.columns.duration].map(
    (each) => (each as NumberColumn).values,
  );
  const rows = rowsById(other);
  const [mean, peak, cpuTime] = [0, 1, 2].map(() => new Float64Array(other.lines.length).fill(NaN));
  const profiles: string[] = [];
  const codes = new Int32Array(other.lines.length).fill(-1);
  const codeOf = new Map<string, number>();
  for (const { code, first, end } of seriesRowsOf(series.codes)) {
    const task = rows.get(series.texts[code]);
    const [ledger, reason] =
      task === undefined
        ? [part.report.leftOut, "a fragment of no task"]
        : [part.report.folded, "a fragment of a task"];
    let [work, seconds, highest] = [0, 0, 0];
    for (let row = first; row < end; row++) {
      ledger.add(reason, part.lines[row]);
      work += usage[row] * duration[row];
      seconds += duration[row];
      highest = Math.max(highest, usage[row]);
    }
    if (task === undefined) continue;
    const [cores, capacity] = ["processors", "cpu_capacity"].map((name) =>
      Number(cellAt(other.columns[name], task) ?? NaN),
    );
    [mean[task], peak[task], cpuTime[task]] = [
      work / seconds,
      highest,
      capacity > 0 ? (work * cores) / capacity : NaN,
    ];
    if (!(capacity > 0 && seconds > 0)) continue;
    const shares = resampled(
      widened(usage.subarray(first, end)),
      widened(duration.subarray(first, end)),
    );
    const text = profileText(shares.map((megahertz) => megahertz / capacity));
    codes[task] = codeOf.get(text) ?? profiles.push(text) - 1;
    codeOf.set(text, codes[task]);
  }
  other.columns.cpuTime = numberColumn(FIELDS.cpuTime.label, "duration", cpuTime);
  other.columns.meanCpuUsage = numberColumn("Mean CPU usage [MHz]", "number", mean);
  other.columns.peakCpuUsage = numberColumn("Peak CPU usage [MHz]", "number", peak);
  other.columns.cpuProfile = { kind: "text", label: "CPU profile [%]", codes, texts: profiles };
}

function rowsById({ columns, lines }: Part): Map<Cell, number> {
  return new Map(Array.from(lines, (_, row) => [String(cellAt(columns.id, row)), row]));
}
