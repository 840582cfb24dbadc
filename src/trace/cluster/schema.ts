import { z } from "../zod";
import { type Cluster, TABLE_IDS } from "./tables";

const rows = z.array(z.record(z.string(), z.string().optional())).optional();

export const clusterSchema = z.strictObject({
  ...Object.fromEntries(TABLE_IDS.map((id) => [id, rows])),
  origins: z.record(z.string(), z.string()).optional(),
  unmodelled: z.array(z.string()).optional(),
}) as z.ZodType<Cluster, Cluster>;
