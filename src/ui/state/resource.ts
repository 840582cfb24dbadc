import type { Parameters } from "../../contracts/analysis";
import { analysisById } from "../../project/catalogue";
import { type Edit, editSource } from "../../project/document";
import type { Recipe } from "../../project/saved";
import { ALL_RESOURCES, RESOURCES, type ResourceId } from "../../trace/resources";

// The switch of resource belongs to the trace. Analyses know nothing of it, and get it as parameters.

const takes = (analysis: string, name: string) => name in analysisById(analysis).parameters.shape;

/** Any weight but one a job becomes the resource's hours. */
export function withResource(analysis: string, given: Parameters, id: ResourceId): Parameters {
  const isWeighted = ALL_RESOURCES.some(({ hours }) => hours === given.weight);
  return {
    ...given,
    ...(takes(analysis, "resource") && { resource: id }),
    ...(isWeighted && { weight: RESOURCES[id].hours }),
  };
}

/** The resource that a run or a view had. Undefined if it follows none. */
export function resourceIn(analysis: string, { resource, weight }: Parameters) {
  const named = ALL_RESOURCES.find(({ id, hours }) => id === resource || hours === weight);
  return named?.id ?? (takes(analysis, "resource") ? "cores" : undefined);
}

/** Sets the switch, and the capacity, as they were when a figure was pinned. */
export function restoreResource({ source, analysis, parameters, runs }: Recipe): Edit {
  const given = runs.findLast((run) => run.analysis === analysis)?.parameters ?? parameters;
  const resource = resourceIn(analysis, given);
  return editSource(source, ({ display }) => {
    if (!resource) return {};
    const capacity = analysis === "timeline" && { [resource]: Number(given.capacity) || undefined };
    return {
      display: { ...display, resource, capacities: { ...display?.capacities, ...capacity } },
    };
  });
}
