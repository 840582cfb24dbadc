import { isTimeZone } from "../math/calendar";
import { didYouMean } from "../trace/errors";
import { STATUSES } from "../trace/fields";
import { SOURCE_FIELDS, unitsFor } from "../trace/source-fields";
import { z } from "../trace/zod";

export const STATUS_MEANINGS = [...STATUSES, "unknown"];

const field = z.enum(Object.keys(SOURCE_FIELDS));

/** Validates import settings from a form, the command line or a project. */
export const importSettingsSchema = z.object({
  format: z.string().optional(),
  zone: z.string().refine(isTimeZone, "It must be a zone such as Europe/Berlin or UTC").optional(),
  capacity: z.int().positive().optional(),
  step: z.number().min(1e-6).max(1e8).optional(),
  dateOrder: z.enum(["dmy", "mdy"]).optional(),
  decimal: z.enum(["point", "comma"]).optional(),
  columns: z.partialRecord(field, z.string()).optional(),
  units: z
    .partialRecord(field, z.string())
    .superRefine((units, context) => {
      for (const [name, unit] of Object.entries(units)) {
        if (unitsFor(name).includes(unit ?? "")) continue;
        context.addIssue({
          code: "custom",
          path: [name],
          message:
            unitsFor(name).length > 0
              ? `${didYouMean(unit ?? "", unitsFor(name))}It must be one of ${unitsFor(name).join(", ")}`
              : "That field has no unit",
        });
      }
    })
    .optional(),
  statuses: z.record(z.string(), z.enum(STATUS_MEANINGS)).optional(),
  slice: z.array(z.string()).optional(),
  keep: z.array(z.string()).optional(),
});

export { DEFAULT_STEP, SOURCE_FIELDS, unitsFor } from "../trace/source-fields";
