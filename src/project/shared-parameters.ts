import type { Analysis, Parameters } from "../contracts/analysis";
import { sourceIn } from "./document";
import type { Document, SavedView } from "./saved";

/**
 * The parameters that come from the document and not from a form: a study's tables, each log's cluster
 * and short name, and the user's modules.
 */
export function parametersFrom(
  document: Pick<Document, "sources" | "tables" | "modules">,
  { study, parameters, inputs: taken }: Analysis,
  source: string,
  inputs: SavedView["inputs"],
): Parameters {
  const { tables, modules = [] } = document;
  const [own, ...others] = [source, ...inputs.map((input) => input.source)].map((id) =>
    sourceIn(document, id),
  );
  const names = [own, ...others].map((each) => each?.shortName ?? "");
  const clusters = others.map((each) => each?.cluster ?? null);
  const optional: Parameters = {
    names: names.some(Boolean) ? names : undefined,
    clusters: clusters.some(Boolean) ? clusters : undefined,
    code:
      modules.length > 0
        ? Object.fromEntries(modules.map(({ name, text }) => [name, text]))
        : undefined,
  };
  const isTaken = (name: string) => !study && name in parameters.shape;
  return {
    ...Object.fromEntries((study?.tables ?? []).map(({ id }) => [id, tables?.[id]])),
    ...("cluster" in taken && { cluster: own?.cluster }),
    ...Object.fromEntries(Object.entries(optional).filter(([name]) => isTaken(name))),
  };
}
