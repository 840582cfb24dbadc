import { declareAnalysis } from "../../contracts/analysis";
import { JOB_TRACE, resource } from "../../contracts/common-parameters";
import { parameter } from "../../contracts/parameters";
import { partsOf } from "../../trace/grouping-names";
import { RESOURCES } from "../../trace/resources";
import { z } from "../../trace/zod";
import { MEASURES } from "./measures";

const text = () => z.string().max(1000).optional();

const parameters = z.object({
  period: parameter(text(), {
    label: "Period",
    help: "Such as 2024-Q1, 2024-03, 2024, 2024-01-15..2024-02-14, last quarter, this year, last 30 days or all. If unset, the log's last whole quarter, or else month, or else all of it.",
  }),
  asOf: parameter(text(), {
    label: "As of",
    help: "The date that a relative period counts from. If unset, the end of the log.",
  }),
  by: parameter(text(), {
    label: "Breakdown",
    takes: "a text field, or several joined by +",
    help: "The field to break usage down by, such as user or qos, or two, as in account+partition. If unset, the one that the side table matches, or else user.",
  }),
  resource,
  sum: parameter(text(), {
    label: "Sum",
    takes: "columns joined by commas, or none",
    help: "Numeric or computed columns to add up, such as a charge, energy or billing, which is multiplied by each job's hours. If unset, the computed columns that grow with a job's time.",
  }),
  per: parameter(text(), {
    label: "Rates are for",
    takes: "a numeric column",
    help: "What a rate is the price of, where its heading does not say. If unset, the first column named in sum, or else coreHours.",
  }),
  capacity: parameter(z.number().positive().optional(), {
    label: "Processors",
    help: "The machine's number of processors, used for utilisation. If unset, the capacity in the import settings, or else what the log states.",
  }),
  gpuCapacity: parameter(z.number().positive().optional(), {
    label: "GPUs",
    help: "The machine's number of GPUs, used for GPU utilisation.",
  }),
  memoryCapacity: parameter(z.number().positive().optional(), {
    label: "Memory (GiB)",
    help: "The machine's memory in GiB, used for memory utilisation.",
  }),
  nodeCapacity: parameter(z.number().positive().optional(), {
    label: "Nodes",
    help: "The machine's number of nodes, used for node utilisation.",
  }),
  key: parameter(text(), {
    label: "Key column",
    help: "The side table's column of keys. If unset, the one that matches the log best.",
  }),
  on: parameter(text(), {
    label: "Matches",
    takes: "a text field",
    help: "The log's field to join the side table's keys to. If unset, the field that a heading names, or whose values match the keys. If there is none, the table is not joined.",
  }),
  regroup: parameter(text(), {
    label: "Regroup by",
    help: "The side table's column to regroup by. If unset, the one with the fewest different values.",
  }),
  title: parameter(text(), { label: "Title", help: "The heading of the exported report." }),
  notices: parameter(text(), {
    label: "Notices",
    takes: "a text field",
    help: "With --out, also writes a short page and a message for each value of this field, such as user or account.",
  }),
});

export type ReportParameters = z.output<typeof parameters>;

/** The units of the columns that can be summed. */
export const ADDITIVE_UNITS = ["number", "count", "duration", "mebibytes"];

export type TableRole = "table" | "rates";

/** The inputs that a saved report names by their hashes. */
export const reportInputs = (tables: Partial<Record<TableRole, string>>) =>
  (["table", "rates"] as const).flatMap((name) => {
    const source = tables[name];
    return source ? { name, source } : [];
  });

/** Whether a side table's heading is that of a price, as in rate, gpu_price or pricePerHour. */
export const isPrice = (heading: string) =>
  /(^|[^a-z])(price|rate|tariff)s?([^a-z]|$)/i.test(heading.replace(/([a-z])([A-Z])/g, "$1 $2"));

export const report = declareAnalysis({
  id: "report",
  title: "Usage report",
  question: "Who used the machine in this period, and how well did it serve them?",
  inputs: {
    ...JOB_TRACE,
    table: "A side table, such as users with their departments",
    rates: "A table of rates, such as partitions with their prices",
  },
  parameters,
  values: {
    ...MEASURES,
    previousJobs: { label: "Jobs submitted in the period before", unit: "count" },
    previousCoreHours: { label: "Core-hours in the period before", unit: "number" },
    coreHoursChange: { label: "Change in core-hours", unit: "share" },
    coverage: { label: "Share of the period that the log covers", unit: "share" },
    removedShare: { label: "Share of core-hours that the rules remove", unit: "share" },
    from: { label: "Start of the period", unit: "time" },
    to: { label: "Start of the next period", unit: "time" },
  },
  columns: {},
  keeps: "live",
  hides: ({ resource }) =>
    ["memoryHours", "nodeHours"].filter((name) => name !== RESOURCES[resource].hours),
  reads: ({ by = "user", on, sum, per }) => [
    ..."submit eligible wait runtime processors gpus nodes gpuUse cpuTime memory requestedMemory status state".split(
      " ",
    ),
    ...partsOf(by),
    ...[on, sum, per].flatMap((names) => names ?? []),
  ],
});
