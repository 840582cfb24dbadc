import { InputError } from "../../trace/errors";
import type { Layout } from "../format";
import type { Part } from "../part";
import { isSacctHeader } from "../slurm/columns";
import { sampleOf } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { joinSplitDates } from "../table/split-dates";
import { holdsNumbers } from "../values/numbers";
import { isJobTable, isListOfTypes, isMatrix, isProse, isSideTable, seriesColumns } from "./shapes";

const WHOLE = /^\d+$/;
const NUMBER = /^-?[\d.]+(e[+-]?\d+)?$/i;
const WORD = /[a-z]/i;

/** For a table with no names: how wide it is, and what some of its columns, counted from 0, mostly hold. */
function looksLike(table: RawTable, widths: number[], patterns: Record<number, RegExp>): boolean {
  const fits = ([i, pattern]: [string, RegExp]) => {
    const cells = sampleOf(table.columns[Number(i)]);
    return cells.filter((cell) => pattern.test(cell)).length >= 0.8 * cells.length;
  };
  return widths.includes(table.columns.length) && Object.entries(patterns).every(fits);
}

function isNamedSwf(table: RawTable): boolean {
  const columns = table.columns.filter(({ isEmpty, name }) => !(isEmpty && WHOLE.test(name)));
  const names = columns.slice(-18).map(({ name }) => name);
  const areInOrder = /^(V2 V3 V4|X2 X3 X4|2 3 4)$|^[^\n]*(sub|arr).* .*wait.* .*(run|exec|dur)/i;
  return (
    (columns.length === 18 || columns.length === 19) &&
    areInOrder.test(names.slice(1, 4).join(" ")) &&
    columns.every((column) => column.isEmpty || holdsNumbers(column))
  );
}

/** `names` are the headings that identify it: a list, or one-word ones separated by spaces. */
const named = (
  id: string,
  title: string,
  names: string | string[],
  load: Layout["load"],
): Layout => ({
  id,
  title,
  recognises: (table) => table.has(...(typeof names === "string" ? names.split(" ") : names)),
  load,
});

const alibaba = () => import("../research/alibaba");
const azure = () => import("../research/azure");
const opendc = () => import("../research/opendc");
const presets = () => import("../research/job-tables");

/** The first that recognises a table says what it means. Each loads its code only then. */
export const LAYOUTS: Layout[] = [
  named(
    "queuelore",
    "Queuelore's own CSV",
    "submit wait runtime requestedProcessors executable qos eligible",
    async () => (await import("./any-jobs")).queueloreJobs,
  ),
  {
    id: "swf-table",
    title: "SWF as a table",
    recognises: isNamedSwf,
    load: async () => (await import("../swf/named")).namedSwf,
  },
  {
    id: "gwf",
    title: "Grid Workload Format",
    recognises: (table) =>
      (table.headless || table.has("SubmitTime", "ReqNProcs")) &&
      looksLike(table, [29, 30, 31], { 1: NUMBER, 2: NUMBER, 3: NUMBER, 4: NUMBER }),
    load: async () => (await import("../research/gwf")).gwfJobs,
  },
  {
    id: "sacct",
    title: "Slurm sacct",
    recognises: (table) => isSacctHeader(table.names),
    load: async () => (await import("../slurm/sacct")).sacctJobs,
  },
  named(
    "slurmdbd",
    "Slurm's job table (slurmdbd)",
    "id_job time_submit",
    async () => (await import("../slurm/database")).databaseJobs,
  ),
  {
    id: "batsim",
    title: "Batsim results",
    recognises: (table) =>
      table.has("submission_time") &&
      !!table.find("requested_number_of_resources", "requested_number_of_processors"),
    load: async () => (await import("../research/batsim")).batsimResults,
  },
  {
    id: "google",
    title: "Google 2011 job or task events",
    recognises: (table) =>
      looksLike(table, [13], {
        0: WHOLE,
        1: /^\d?$/,
        2: WHOLE,
        3: WHOLE,
        5: /^[0-8]$/,
        7: /^\d?$/,
      }) ||
      looksLike(table, [8], { 0: WHOLE, 1: /^\d?$/, 2: WHOLE, 3: /^[0-8]$/, 4: WORD, 5: /^\d?$/ })
        ? table.headless || table.has("event type")
        : false,
    load: async () => (await import("../research/google")).googleEvents,
  },
  {
    id: "google-usage",
    title: "Google 2011 task usage",
    recognises: (table) =>
      looksLike(table, [19, 20, 21], {
        0: /^\d+(\.0)?$/,
        1: /^\d{9,}(\.0)?$/,
        2: /^\d+(\.0)?$/,
        3: /^\d+(\.0)?$/,
        5: /^\d(\.\d+)?(e-\d+)?$/i,
      }) &&
      (table.headless || table.has("task index")),
    load: async () => (await import("../research/google-usage")).taskUsage,
  },
  {
    id: "alibaba-instances",
    title: "Alibaba 2018 batch instances",
    recognises: (table) =>
      table.has("instance_name", "task_name", "cpu_avg") ||
      (table.headless && looksLike(table, [14], { 0: /^ins_/, 2: /^j_/, 5: NUMBER })),
    load: async () => (await import("../research/alibaba-instances")).batchInstances,
  },
  {
    id: "alibaba-tasks",
    title: "Alibaba 2018 batch tasks",
    recognises: (table) =>
      table.has("task_name", "instance_num", "plan_cpu") ||
      (table.headless && looksLike(table, [9], { 2: /^j_/, 5: NUMBER })),
    load: async () => (await alibaba()).batchTasks,
  },
  named(
    "alibaba-pods",
    "Alibaba 2023 GPU pods",
    "cpu_milli pod_phase creation_time",
    async () => (await alibaba()).gpuPods,
  ),
  {
    id: "alibaba-usage",
    title: "Alibaba 2018 machine usage",
    recognises: (table) =>
      table.has("machine_id", "time_stamp", "cpu_util_percent") ||
      (table.headless && looksLike(table, [9], { 0: /^m_/, 1: NUMBER })),
    load: async () => (await alibaba()).machineUsage,
  },
  {
    id: "azure-vms",
    title: "Azure table of VMs",
    recognises: (table) =>
      table.headless &&
      looksLike(table, [11], {
        3: WHOLE,
        4: WHOLE,
        8: /^(Delay-insensitive|Interactive|Unkn?own)$/i,
      }),
    load: async () => (await azure()).vmTable,
  },
  {
    id: "azure-readings",
    title: "Azure CPU readings",
    recognises: (table) =>
      table.headless &&
      looksLike(table, [5], { 0: /^\d*0$/, 1: /^[\w+/=]{20,}$/, 2: NUMBER, 3: NUMBER, 4: NUMBER }),
    load: async () => (await azure()).cpuReadings,
  },
  {
    id: "opendc",
    title: "OpenDC tasks",
    recognises: (table) =>
      table.has("submission_time", "cpu_count", "cpu_capacity") ||
      table.has("submissionTime", "maxCores"),
    load: async () => (await opendc()).tasks,
  },
  {
    id: "opendc-fragments",
    title: "OpenDC fragments",
    recognises: (table) =>
      table.has("id", "duration", "cpu_usage") && !table.has("submission_time"),
    load: async () => (await opendc()).fragments,
  },
  named(
    "wta",
    "Workflow Trace Archive tasks",
    "ts_submit workflow_id runtime",
    async () => (await presets()).workflowTasks,
  ),
  named(
    "helios",
    "Helios or Acme",
    "gpu_num cpu_num submit_time duration queue",
    async () => (await presets()).gpuLog,
  ),
  named(
    "pm100",
    "PM100",
    "num_cores_alloc run_time time_limit",
    async () => (await presets()).pm100,
  ),
  named("f-data", "F-DATA", "jid adt sdt edt", async () => (await presets()).fData),
  named(
    "bitbrains",
    "Bitbrains",
    "Timestamp[ms] CPUcores CPUusage[MHZ]",
    async () => (await presets()).bitbrains,
  ),
  {
    id: "jobs",
    title: "Any table of jobs",
    recognises: isJobTable,
    load: async () => (await import("./any-jobs")).anyJobs,
  },
  {
    id: "matrix",
    title: "Execution-time matrix",
    recognises: isMatrix,
    load: async () => (await import("./matrix")).matrixPart,
  },
  {
    id: "series",
    title: "Any series",
    recognises: (table) => seriesColumns(table).fits && !isListOfTypes(table),
    async load() {
      const { seriesPart } = await import("./series");
      return (table) =>
        seriesPart(table, { format: "Series", ...seriesColumns(table), isKeyGuessed: true });
    },
  },
  {
    id: "side-table",
    title: "Side table",
    recognises: (table) => isSideTable(table) || isListOfTypes(table),
    load: async () => (await import("./side-table")).sideTable,
  },
];

export function notATable({ report }: RawTable): InputError {
  const cause = report.firstDropped ? ` (${report.firstDropped})` : "";
  return new InputError(
    `is not a log or a table that Queuelore can read${cause}. Check that it is the right file.`,
  );
}

export async function interpret(table: RawTable): Promise<Part> {
  const { count, report, settings } = table;
  if (table.columns.every(({ isEmpty }) => isEmpty)) {
    if (report.firstDropped || table.columns.length < 2 || table.isSpaced) throw notATable(table);
    throw new InputError(
      "has a header and no rows. Check that the whole log was copied, and the period that it was exported for.",
    );
  }
  joinSplitDates(table);
  const layout =
    LAYOUTS.find(({ id }) => id === (table.decided.layout ?? settings.format)) ??
    LAYOUTS.find(({ recognises }) => recognises(table));
  const isGuess = !settings.format && (!layout || ["series", "side-table"].includes(layout.id));
  if (isGuess && (isProse(table) || report.read > 1.5 * count)) throw notATable(table);
  if (!layout) {
    throw table.ask(
      "columns",
      "has columns whose names do not show whether it holds jobs or a series.",
    );
  }
  table.decided.layout = layout.id;
  return (await layout.load())(table);
}
