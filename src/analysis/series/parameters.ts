import { parameter } from "../../result/parameters";
import { z } from "../../result/zod";
import type { Jobs } from "../../trace/jobs";
import { measuresOf } from "../../trace/series";

export const seriesParameter = (unset: string) =>
  parameter(z.string().optional(), {
    label: "Series",
    takes: "a series' name",
    help: `One of several series. If unset, ${unset}.`,
  });

export const stepParameter = (unset: string) =>
  parameter(z.number().positive().optional(), {
    label: "Step",
    unit: "duration",
    help: `The time between values. If unset, ${unset}.`,
  });

export const isJobTrace = (dataset: Jobs) => dataset.unit("submit") === "time";

export const sampleColumns = (samples: Jobs) => ["time", "series", ...measuresOf(samples)];
