import { declareAnalysis } from "../../../contracts/analysis";
import { JOB_TRACE, resource, scaleOf } from "../../../contracts/common-parameters";
import { inSentence } from "../../../trace/format";
import { z } from "../../../trace/zod";

/** Those that the page shows. */
export const valuesFor = (hours: string) =>
  ({
    medianAccuracy: { label: "Median share of the request used", unit: "share" },
    lostHours: { label: `${hours} failed or timed out`, unit: "number" },
    lostShare: { label: `Share of ${inSentence(hours)} failed or timed out`, unit: "share" },
    topTenthShare: { label: "Usage by the top 10% of users", unit: "share" },
    gini: { label: "Gini coefficient of usage", unit: "number" },
  }) as const;

const parameters = z.object({ scale: scaleOf("Scale"), resource });
export type RelationsParameters = z.output<typeof parameters>;

export const relations = declareAnalysis({
  id: "relations",
  title: "Use and waste",
  question:
    "How accurate are requested times, which jobs wait, how much work is lost, and how concentrated is usage?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    ...valuesFor("Hours of the resource"),
    lostCoreHours: { label: "Core-hours failed or timed out", unit: "number" },
  },
  hides: ({ resource }) => (resource === "cores" ? ["lostHours"] : []),
  columns: {},
  keeps: "live",
  reads: () => ["wait", "runtime", "processors", "requestedTime", "status", "user"],
});
