import { z } from "../../trace/zod";
import { declareStudy, type ParametersOf } from "../frame/declare";
import type { Metric } from "../frame/scores";
import {
  alteration,
  assumption,
  choice,
  count,
  length,
  load,
  positive,
  SLICE_FIELDS,
  share,
  slice,
} from "../inputs/parameters";

export const JOBS = { recorded: 5000, madeUp: 240 };

const cost = (defaultValue: number, kind: string) =>
  assumption(
    positive(defaultValue, 1000),
    `${kind} frame (ms)`,
    "The GPU time that one frame takes.",
  );
const rate = (defaultValue: number, kind: string) =>
  assumption(
    positive(defaultValue, 1000),
    `${kind} frame rate`,
    "The target frames per second of such a session.",
  );
const memory = (defaultValue: number, kind: string) =>
  assumption(
    positive(defaultValue),
    `${kind} memory (GB)`,
    "The GPU memory that such a session holds throughout.",
  );
const spell = (defaultValue: number, label: string) =>
  assumption(
    z.number().min(1).default(defaultValue),
    label,
    "The mean length of these periods, which are exponentially distributed.",
    {
      unit: "duration",
    },
  );

const assumptions = {
  sessions: choice(
    { recorded: "GPU jobs", "made-up": "Made up" },
    "recorded",
    "Sessions",
    "What shares the GPUs. In a log with no jobs on one GPU or part of one, sessions are always made up.",
  ),
  ...slice(1),
  jobs: assumption(
    z.int().min(1).max(100_000).optional(),
    "Jobs",
    `How many jobs are taken, in submission order. If unset, ${JOBS.recorded} GPU jobs, or ${JOBS.madeUp} for made-up sessions.`,
  ),
  load: alteration(load(3, "The mean number of open sessions per GPU, if none were rejected.")),
  length: alteration(length(1200)),
  arrivals: choice(
    { trace: "The trace's", poisson: "Poisson" },
    "trace",
    "Arrivals",
    "Poisson arrivals take only the sessions' lengths from the trace.",
  ),
  gpus: assumption(
    count(8, 500),
    "GPUs",
    "The number of GPUs. Each has 1,000 ms of rendering time per second.",
  ),
  gpuMemory: assumption(positive(16), "Memory of a GPU (GB)", "It is never over-committed.", {
    sweep: "8, 12, 16, 24, 32, 48",
  }),
  risk: assumption(
    share(0.05),
    "Risk",
    "The chance of overload that statistical admission accepts.",
    {
      unit: "share",
      sweep: "0.01, 0.05, 0.1, 0.2, 0.4",
    },
  ),
  placement: choice(
    { pack: "Fullest GPU", spread: "Emptiest GPU" },
    "pack",
    "Place on",
    "Which GPU gets a session, among those that can admit it.",
  ),
  active: spell(20, "Active period"),
  idle: spell(40, "Idle period"),
  slowest: assumption(
    positive(10, 1000),
    "Slowest frame rate",
    "The frame rate at which quality falls to 0.",
  ),
  acceptable: assumption(
    share(0.7),
    "Acceptable quality",
    "The lowest quality that is not poor, on a scale from 0 to 1.",
    {
      sweep: "0.5, 0.7, 0.9, 0.95, 0.99",
    },
  ),
  lightCost: cost(5, "Light"),
  lightRate: rate(60, "Light"),
  lightMemory: memory(2, "Light"),
  mediumCost: cost(10, "Medium"),
  mediumRate: rate(30, "Medium"),
  mediumMemory: memory(4, "Medium"),
  heavyCost: cost(20, "Heavy"),
  heavyRate: rate(30, "Heavy"),
  heavyMemory: memory(6, "Heavy"),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  rejected: { label: "Sessions rejected", unit: "share", better: "lower" },
  poorTime: { label: "Time at poor quality", unit: "share", better: "lower" },
  quality: { label: "Mean quality", unit: "share", better: "higher" },
  acceptable: { label: "Admitted sessions of acceptable quality", unit: "share" },
  gpuHours: { label: "GPU-hours", unit: "number" },
  gpuShare: { label: "GPU-hours per session-hour", unit: "number", better: "lower" },
  gpusNeeded: { label: "GPUs needed", unit: "number", better: "lower" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const gpuSessions = declareStudy({
  id: "gpu-sessions",
  title: "Interactive sessions on GPUs",
  question: "How many GPUs keep interactive users satisfied, and under which admission policy?",
  heading: "sharing",
  after: "the paper Resource Management Policies for Cloud-based Interactive 3D Applications",
  own: "the whole model. Its score of quality is no validated scale of perception",
  method: (jobs) => `took a slice of ${jobs} as sessions, and admitted them to shared GPUs`,
  needs: [
    {
      input: "jobs on one GPU or part of one",
      standIn: "made-up 3D sessions",
      how: "take `sessions` from a log with jobs on one GPU or part of one",
      isMet: ({ recorded, parameters }) =>
        recorded.includes("jobs on one GPU") && parameters.sessions !== "made-up",
    },
  ],
  reads: SLICE_FIELDS,
  addedReads: ["gpus", "gpuUse"],
  added: () => ({ sessions: "made-up" }),
  assumptions,
  repeats: 5,
  metrics,
  judgedBy: ["rejected", "poorTime", "gpusNeeded"],
});
