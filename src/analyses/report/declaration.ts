import { declareAnalysis } from "../../contracts/analysis";
import { JOB_TRACE } from "../../contracts/common-parameters";
import { parameter } from "../../contracts/parameters";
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
    takes: "a text field",
    help: "The field to break usage down by, such as user, account, partition or qos. If unset, the one that the side table matches, or else user.",
  }),
  capacity: parameter(z.number().positive().optional(), {
    label: "Processors",
    help: "The machine's number of processors, used for utilisation. If unset, the capacity in the import settings, or else what the log states.",
  }),
  gpuCapacity: parameter(z.number().positive().optional(), {
    label: "GPUs",
    help: "The machine's number of GPUs, used for GPU utilisation.",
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
});

export type ReportParameters = z.output<typeof parameters>;

export const report = declareAnalysis({
  id: "report",
  title: "Usage report",
  question: "Who used the machine in this period, and how well did it serve them?",
  inputs: { ...JOB_TRACE, table: "A side table, such as users with their departments" },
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
  reads: ({ by = "user", on = by }) => [
    ..."submit eligible wait runtime processors gpus cpuTime memory requestedMemory status".split(
      " ",
    ),
    by,
    on,
  ],
});
