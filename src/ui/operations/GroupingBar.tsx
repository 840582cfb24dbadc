import type { Figure } from "../../figures/figure";
import { FieldSelect, groupingsOf } from "../components/FieldSelect";
import { PageBar } from "../components/ViewLinks";
import { useTrace } from "../state/traces";
import { useView } from "../state/views";

/** The tabs, and a menu for `by`. Until one is chosen, it shows the grouping of the figure. */
export function GroupingBar({ analysis, figure }: { analysis: string; figure?: Figure }) {
  const { parameters, set } = useView(analysis);
  const inUse = groupingsOf(useTrace()).find(({ key }) => key === figure?.source)?.key;
  const by = String(parameters.by ?? inUse ?? "");
  return (
    <PageBar>
      <div className="option">
        <span className="quiet">Group by</span>
        <FieldSelect
          value={by}
          none={by ? undefined : "nothing"}
          onChange={(field) => set({ by: field || undefined })}
        />
      </div>
    </PageBar>
  );
}
