import { DAY } from "../../math/calendar";
import { z } from "../../trace/zod";
import { declareStudy, type ParametersOf } from "../frame/declare";
import type { Metric } from "../frame/scores";
import { unrecorded } from "../inputs/needs";
import { assumption, choice, count, SLICE_FIELDS, slice, usageSeries } from "../inputs/parameters";

const sla = (defaultValue: string, label: string, help: string) =>
  assumption(z.string().default(defaultValue), label, help, { takes: "C,T or C,T,D,W" });

const assumptions = {
  original: sla(
    "2,6",
    "SLA to check",
    "At least C slots in each period of T slots, except in at most D of any W consecutive periods.",
  ),
  replacement: sla(
    "3,8",
    "Replacement SLA",
    "It is safe if whatever meets it also meets the original.",
  ),
  alignment: choice(
    { aligned: "Aligned", unknown: "Not aligned" },
    "aligned",
    "Period alignment",
    "Whether the periods of the SLA and of its replacement both start at slot 0.",
  ),
  ...slice(5000),
  customers: assumption(
    count(60, 1000),
    "Customers",
    "The most customers that are taken. They are the busiest users, or stretches of series.",
  ),
  period: assumption(
    z.number().min(600).default(DAY),
    "Period of a series",
    "How long each stretch of a series lasts.",
    { unit: "duration" },
  ),
  percentile: assumption(
    z.number().min(0.01).max(1).default(0.95),
    "Percentile",
    "A customer's SLA covers this quantile of their use.",
    { unit: "share", sweep: "0.5, 0.75, 0.9, 0.95, 1" },
  ),
  smallest: assumption(
    z.number().min(0).max(1).default(0.2),
    "Smallest SLA",
    "The share of a host that a customer who uses nothing takes. Many tiny SLAs fill every gap, and leave rewriting nothing to save.",
    { unit: "share", sweep: "0, 0.1, 0.2, 0.3, 0.4" },
  ),
  size: assumption(
    z.number().min(0.01).max(1).default(0.5),
    "Largest SLA",
    "The share that the largest tenth of the customers take. The others lie between, by their use.",
    { unit: "share", sweep: "0.3, 0.4, 0.5, 0.7, 1" },
  ),
  periods: assumption(
    z.string().default("12, 16, 18, 20, 24, 28, 30, 36, 42, 45, 50, 60"),
    "Periods (slots)",
    "Each customer's period is drawn from this list. Periods that already divide one another need no rewriting.",
    { takes: "whole numbers joined by commas" },
  ),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  hosts: { label: "Hosts needed", unit: "number", better: "lower" },
  waste: { label: "Unused capacity", unit: "share", better: "lower" },
  rewritten: { label: "SLAs rewritten", unit: "number" },
  dearest: { label: "Highest mark-up", unit: "ratio" },
  lowerBound: { label: "Fewest possible hosts", unit: "number" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const slaColocation = declareStudy({
  id: "sla-colocation",
  title: "Rewriting SLAs",
  question: "Which SLA rewrites are safe, how many hosts do they save, and who pays what?",
  heading: "illustrative",
  takes: ["jobs", "series"],
  after: "Ishakian, Bestavros and Kfoury's MorphoSys",
  others: "The supply bound for unknown alignment follows Shin and Lee.",
  own: "the other rules of safety, the search, and the way from a trace to SLAs",
  method: () =>
    "packed periodic SLAs onto rate-monotonic hosts, with and without safe rewriting, and shared each host's cost in proportion",
  beside: usageSeries("Series of CPU use, each of which becomes customers"),
  needs: [unrecorded("SLAs")],
  reads: [...SLICE_FIELDS, "wait", "user"],
  assumptions,
  repeats: 10,
  metrics,
  judgedBy: ["hosts", "waste"],
});
