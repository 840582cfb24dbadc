import { declareAnalysis } from "../../contracts/analysis";
import { JOB_TRACE, resource } from "../../contracts/common-parameters";
import { parameter } from "../../contracts/parameters";
import { z } from "../../trace/zod";

export const VALUES = {
  nodes: { label: "Nodes", unit: "count" },
  suspects: { label: "Suspect nodes", unit: "count" },
  jobs: { label: "Jobs with hosts", unit: "count" },
  failures: { label: "Of those, failed", unit: "count" },
} as const;

const parameters = z.object({
  colour: parameter(z.enum(["use", "outcome"]).default("use"), {
    label: "Colour",
    help: "Whether the map shows how much of each node was held, or marks the jobs that ended badly.",
  }),
  resource,
});
export type NodesParameters = z.output<typeof parameters>;

export const nodes = declareAnalysis({
  id: "nodes",
  title: "Nodes",
  question: "How was each node used, and does any fail more jobs than its users explain?",
  inputs: JOB_TRACE,
  parameters,
  values: VALUES,
  columns: {},
  keeps: "live",
  reads: () => ["submit", "wait", "runtime", "hosts", "status", "state", "user"],
});
