import { declareAnalysis } from "../../contracts/analysis";
import { along, by, JOB_TRACE, resource } from "../../contracts/common-parameters";
import { parameter } from "../../contracts/parameters";
import { z } from "../../trace/zod";

const parameters = z.object({
  by,
  axes: parameter(z.enum(["shared", "free"]).default("shared"), {
    label: "Axes",
    help: "Whether the charts of all classes share their axes, or each has its own.",
  }),
  along: along("job"),
  resource,
});
export type GroupsParameters = z.output<typeof parameters>;

export const groups = declareAnalysis({
  id: "groups",
  title: "Groups",
  question: "How do run times differ between users, groups or executables?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    classes: { label: "Classes", unit: "count" },
    jobs: { label: "Jobs in a class", unit: "count" },
  },
  columns: {},
  keeps: "live",
  reads: ({ by }) => ["runtime", "processors", by],
});
