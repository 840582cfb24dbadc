import type { RunView } from "../../contracts/analysis";
import { deferredIfSelected, statsOf, type Viewport } from "../../figures/presentation";
import { tablesCalled } from "../../figures/table";
import { unsliced } from "../../query/row-set";
import { resourceOf } from "../../trace/resources";
import { type NodesParameters, VALUES } from "./declaration";
import { nodeMap } from "./map";
import { nodesTable, SOURCE, valuesOf } from "./run";

export { run } from "./run";

export function present([view]: RunView<NodesParameters, null>[], viewport: Viewport) {
  const { jobs, selection, parameters, result } = view;
  const { findings, nodes } = tablesCalled(result.tables, "findings", "nodes");
  const [selected, others] = [unsliced(selection.rows()), selection.rows(SOURCE)];
  const resource = resourceOf(jobs, parameters.resource);
  return {
    stats: statsOf(VALUES, result.values, selected && valuesOf(jobs, selected)),
    figures: { map: nodeMap(view, viewport) },
    tables: {
      findings,
      nodes: deferredIfSelected(selection, () =>
        others ? nodesTable(jobs, resource, others) : nodes,
      ),
    },
    notes: result.notes,
  };
}
