import type { Figure } from "../../figures/figure";
import { largestFigure, sizesFigure, waitsFigure } from "./bars";
import type { Scene } from "./scene";
import { hoursFigure, submissionsFigure } from "./timelines";

export const GROUPS_FIGURE = "largest-groups";

export function figuresOf(scene: Scene) {
  const { jobs, term, capacity, parameters } = scene.outline;
  const hasGpus = scene.accountFor().now.gpuHours > 0;
  const overTime = [
    hoursFigure(scene, "core-hours", "Core-hours", "processors", capacity),
    ...(hasGpus
      ? [hoursFigure(scene, "gpu-hours", "GPU-hours", "gpus", parameters.gpuCapacity)]
      : []),
    submissionsFigure(scene),
  ];
  const others = [
    ...largestFigure(scene, GROUPS_FIGURE, ({ groups }) => groups),
    ...largestFigure(scene, "largest", ({ classes }) => classes),
    ...(jobs.has("coreHours") ? [sizesFigure(scene)] : []),
    waitsFigure(scene),
    ...largestFigure(scene, "by-outcome", ({ outcomes }) =>
      jobs.has("status") ? outcomes : undefined,
    ),
  ];
  const inPeriod = (figure: Figure) =>
    term.slice.rows.length > 0 ? figure : { ...figure, missing: `No job falls in ${term.name}.` };
  return { overTime: overTime.map(inPeriod), others: others.map(inPeriod) };
}
