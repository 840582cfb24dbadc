import { DAY } from "../../math/calendar";
import { z } from "../../trace/zod";
import { declareStudy, type ParametersOf } from "../frame/declare";
import type { Metric } from "../frame/scores";
import { seriesOf } from "../inputs/needs";
import {
  amount,
  assumption,
  CARBON,
  count,
  positive,
  SLICE_FIELDS,
  slice,
} from "../inputs/parameters";
import { REGIONS } from "../inputs/tables";

const assumptions = {
  ...slice(1000),
  home: assumption(
    z.string().optional(),
    "Home region",
    "Where the jobs are submitted. If unset, the one with the highest intensity.",
    {
      takes: "a region's name",
    },
  ),
  slack: assumption(
    amount(DAY, 31 * DAY),
    "Slack",
    "How long after its submission a job may start.",
    {
      unit: "duration",
      sweep: "0, 3h, 6h, 12h, 1d, 2d",
    },
  ),
  error: assumption(
    amount(0.05, 10),
    "Forecast error",
    "The standard deviation of each hour's forecast error, as a share of the region's mean.",
    {
      unit: "share",
      sweep: "0, 0.05, 0.1, 0.2, 0.4",
    },
  ),
  capacity: assumption(
    positive(1, 1000),
    "Capacity at home",
    "The home region's processors, as a multiple of the jobs' peak demand if each started on submission.",
    {
      unit: "ratio",
      sweep: "1, 1.25, 1.5, 2, 4",
    },
  ),
  away: assumption(
    amount(0.1, 1000),
    "Capacity elsewhere",
    "Each other region's processors, as a multiple of the same peak demand.",
    {
      unit: "ratio",
      sweep: "0, 0.05, 0.1, 0.25, 0.5, 1",
    },
  ),
  watts: assumption(
    positive(10),
    "Watts per processor",
    "The power that one processor draws while it runs a job. Where the log records energy, that is used instead.",
  ),
  pue: assumption(
    z.number().min(1).max(10).default(1.3),
    "PUE",
    "Power usage effectiveness: the facility's total power divided by that of its computers.",
    {
      sweep: "1, 1.1, 1.3, 1.6, 2",
    },
  ),
  data: assumption(
    amount(0),
    "Data per job (GB)",
    "The data that must be sent for one job to run in another region.",
    {
      sweep: "0, 1, 10, 100, 1000",
    },
  ),
  transfer: assumption(
    amount(0.02),
    "Transfer (kWh per GB)",
    "The energy to send 1 GB, charged at the mean intensity of the two regions.",
  ),
  sites: assumption(count(2, 50), "New sites", "How many of the other regions to build in.", {
    sweep: "1, 2, 3",
  }),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  emissions: { label: "Emissions (kg)", unit: "number", better: "lower" },
  saving: { label: "Emissions saved", unit: "share", better: "higher" },
  meanDelay: { label: "Mean delay", unit: "duration", better: "lower" },
  moved: { label: "Work run elsewhere", unit: "share" },
  misses: { label: "Jobs past their slack", unit: "number" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const carbon = declareStudy({
  id: "carbon",
  title: "Carbon",
  question: "How much carbon does running later, running elsewhere or building elsewhere save?",
  heading: "planning",
  after: "Wiesner et al.'s Let's Wait Awhile",
  others: "The choice of region follows the paper Towards Carbon-Aware Spatial Computing.",
  own: "capacity, transfers and the choice of sites. Emissions are attributed at average intensity, which proves no change on the grid",
  method: (jobs) =>
    `shifted a slice of ${jobs} in time and between regions, by a forecast of carbon intensity`,
  beside: {
    name: "intensity",
    about: "Series of carbon intensity in g/kWh, one for each region",
    suits: (labels) => labels.some((label) => CARBON.test(label)),
  },
  tables: [REGIONS],
  needs: [seriesOf("carbon intensity")],
  reads: SLICE_FIELDS,
  addedReads: ["energy"],
  assumptions,
  repeats: 5,
  metrics,
  judgedBy: ["emissions", "meanDelay"],
  rivals: {
    baselineEmissions: ["at-once", "emissions", "Emissions with no shifting (kg)"],
    laterSaving: ["later", "saving", "Saving by running later only"],
    elsewhereSaving: ["elsewhere", "saving", "Saving by running elsewhere only"],
  },
});
