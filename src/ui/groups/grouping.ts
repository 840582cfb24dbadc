import { sourceIn } from "../../project/document";
import { defaultGroupings } from "../../trace/grouping-names";
import { resourceSizedBy } from "../../trace/resources";
import { currentDocument, useDocument } from "../state/history";
import { type OpenTrace, useTrace } from "../state/traces";

/** What the views group jobs by. Classes by size follow the switch of resource, until the user chooses. */
export function groupingIn({ id, by, resource, info }: OpenTrace, document = currentDocument()) {
  if (sourceIn(document, id)?.display?.by || !resourceSizedBy(by)) return by;
  const first = defaultGroupings(resource).find((field) => info.known[field]);
  return resourceSizedBy(first)?.size ?? by;
}

export function useGrouping(): string {
  const trace = useTrace();
  return useDocument((document) => groupingIn(trace, document));
}
