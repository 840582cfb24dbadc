import { parameter } from "../../result/parameters";
import { z } from "../../result/zod";
import type { Jobs } from "../../trace/jobs";
import { measuresOf } from "../../trace/series";

export const series = parameter(z.string().optional(), {
  label: "Series",
  takes: "a series' name",
  help: "One of a file's several series. If unset, their sum.",
});

export const isJobTrace = (dataset: Jobs) => dataset.unit("submit") === "time";

export const sampleColumns = (samples: Jobs) => ["time", "series", ...measuresOf(samples)];
