import type { Analysis, Parameters } from "../contracts/analysis";
import type { Cluster } from "../trace/cluster/tables";
import { UsageError } from "../trace/errors";
import { counted } from "../trace/format";
import type { AnalysisId } from "./catalogue";
import { copyOf, Dataset, type OnWarning, workspaceIn } from "./dataset";
import { nameOf, type Source } from "./disk";
import { joinTo, openBeside, wasOpenedWith } from "./open";
import { openCluster } from "./open-cluster";
import type { Workspace } from "./workspace";

export type Input = Dataset | Source;

/**
 * Opens a run's further inputs. Those called `cluster` become a parameter, and those called `columns`
 * are joined: all to the one log, or one to each of several, in order.
 */
export async function openInputs(
  analysis: Analysis,
  dataset: Dataset,
  named: { name: string; input: Input }[],
  given: Parameters,
  onWarning?: OnWarning,
) {
  const called = (wanted: string) =>
    named.flatMap(({ name, input }) => (name === wanted ? input : []));
  const workspace = copyOf(workspaceIn(dataset));
  const warnings = [...dataset.warnings];
  function warn(messages: string[]): void {
    for (const message of messages) onWarning?.(message);
    warnings.push(...messages);
  }

  const [tables, logs] = [called("columns"), 1 + called("other").length];
  if (logs > 1 && tables.length > 0 && tables.length !== logs)
    throw new UsageError(
      `columns is given ${counted(tables.length, "time")}, for ${counted(logs, "log")}. Give it once for each log, in their order.`,
    );
  for (const table of logs > 1 ? tables.slice(0, 1) : tables)
    if (!wasOpenedWith(workspace, table)) warn(await joinTo(workspace, table));
  const described = await openCluster(
    called("cluster"),
    (given.cluster as Cluster) ?? dataset.info.cluster,
  );
  warn(described.warnings);

  const others: { name: string; workspace: Workspace }[] = [];
  for (const { name, input } of named.filter(
    ({ name }) => name !== "cluster" && name !== "columns",
  )) {
    const join = name === "other" ? tables.slice(others.length + 1, others.length + 2) : [];
    const options = { analysis: analysis.id as AnalysisId, onWarning };
    const isOpen = input instanceof Dataset;
    const other = isOpen ? input : await openBeside(input, workspace, options, name, join);
    const own = copyOf(workspaceIn(other));
    warnings.push(
      ...other.warnings.map((each) => `${isOpen ? input.info.name : nameOf(input)}: ${each}`),
    );
    for (const table of isOpen ? join : []) warn(await joinTo(own, table));
    others.push({ name, workspace: own });
  }

  const clusters = others.map((other) => other.workspace.info.cluster ?? null);
  const parameters: Parameters = {
    ...("cluster" in analysis.inputs && { cluster: described.cluster }),
    ...("clusters" in analysis.parameters.shape &&
      clusters.some(Boolean) && { clusters: given.clusters ?? clusters }),
  };
  return { workspace, others, warnings, parameters };
}
