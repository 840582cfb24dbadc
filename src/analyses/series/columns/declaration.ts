import { declareAnalysis } from "../../../contracts/analysis";
import { z } from "../../../trace/zod";

export const columns = declareAnalysis({
  id: "columns",
  title: "Columns",
  question: "What does each column of a file hold?",
  takes: ["jobs", "series", "matrix", "table"],
  inputs: { table: "A job trace, a series, an execution-time matrix or a side table" },
  parameters: z.object({}),
  values: {
    rows: { label: "Rows", unit: "count" },
    columns: { label: "Columns", unit: "count" },
  },
  columns: {},
  keeps: "live",
  reads: () => [],
});
