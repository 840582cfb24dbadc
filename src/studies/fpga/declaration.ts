import { declareStudy, type ParametersOf } from "../frame/declare";
import type { Metric } from "../frame/scores";
import { unrecorded } from "../inputs/needs";
import { amount, assumption, count, length, load, SLICE_FIELDS, slice } from "../inputs/parameters";

/** The first of these that a log has names a task's configuration. */
export const CONFIGURATIONS = ["executable", "job", "user"];

const assumptions = {
  ...slice(600),
  load: load(
    0.7,
    "What the tasks ask for, as a share of the devices or of the bandwidth, whichever is scarcer.",
  ),
  length: length(120),
  rings: assumption(count(4, 64), "Rings", "A task's devices must be neighbours in one ring."),
  devices: assumption(count(16, 64), "Devices per ring", "The number of devices in each ring.", {
    sweep: "8, 12, 16, 24, 32",
  }),
  budget: assumption(
    count(20, 1000),
    "Bandwidth of a ring",
    "The bandwidth that the tasks in one ring share.",
    {
      sweep: "4, 8, 12, 16, 20, 32",
    },
  ),
  widest: assumption(
    count(8, 64),
    "Widest task",
    "Jobs get from 1 to this many devices, by their rank in size.",
    {
      sweep: "2, 4, 6, 8",
    },
  ),
  bandwidth: assumption(
    count(4, 64),
    "Largest bandwidth",
    "Each task's bandwidth is drawn uniformly from 1 to this.",
  ),
  reconfiguration: assumption(
    amount(2),
    "Reconfiguration",
    "The time added to a task, unless all its devices already hold its configuration.",
    {
      unit: "duration",
      sweep: "0, 2, 5, 10, 30",
    },
  ),
  patience: assumption(
    amount(3600),
    "Patience",
    "Once a task has waited this long, no younger one starts before it.",
    {
      unit: "duration",
      sweep: "0, 5min, 15min, 1h, 4h",
    },
  ),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  meanWait: { label: "Mean wait", unit: "duration", better: "lower" },
  maxWait: { label: "Longest wait", unit: "duration", better: "lower" },
  fragmentation: { label: "Fragmentation", unit: "share", better: "lower" },
  makespan: { label: "Makespan", unit: "duration" },
  reconfigurations: { label: "Reconfigurations", unit: "number" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const fpga = declareStudy({
  id: "fpga",
  title: "Rings of FPGAs",
  question:
    "Does placing demanding tasks first reduce fragmentation when devices must be adjacent?",
  heading: "illustrative",
  after: "Yu, Feng, Stillwell, Guo, Ma and Thomson's lattice-based scheduling",
  own: "reading the rank as height in the order of dominance, and the rest of the model",
  method: (jobs) => `placed a slice of ${jobs} on adjacent devices in rings of FPGAs`,
  needs: [unrecorded("demands for devices and bandwidth")],
  reads: [...SLICE_FIELDS, ...CONFIGURATIONS],
  assumptions,
  repeats: 5,
  metrics,
  judgedBy: ["fragmentation", "meanWait", "maxWait"],
});
