import type { Mask } from "../../math/mask";
import type { Presentation, Shown, Viewport } from "../../result/analysis";
import { counted, formatNumber, formatValue } from "../../result/format";
import { type ReportFront, summaryTable } from "../../result/report";
import { type Account, accountOf } from "./account";
import type { ReportParameters } from "./declaration";
import { figuresOf, GROUPS_FIGURE } from "./figures";
import { ratio } from "./measures";
import { compared, type Report, run } from "./run";
import { likeliestField } from "./side-table";
import { tablesOf } from "./tables";
import { narrowed } from "./usage";

type ShownReport = Shown<ReportParameters, Report>;

export function present([shown]: ShownReport[], { only }: Viewport): Presentation {
  const { jobs, selection } = shown;
  const model = only?.figure === GROUPS_FIGURE ? joined(shown) : shown.result.model;
  const { outline, account: whole, front, notes } = model;
  const accounts = jobs.memo(outline, "accounts", () => new WeakMap<Mask, Account>());
  const accountFor = (mask?: Mask) => {
    if (!mask) return whole;
    const account = accounts.get(mask) ?? accountOf(outline, mask);
    accounts.set(mask, account);
    return account;
  };
  const { mask } = selection;
  const account = accountFor(mask);
  const report: ReportFront = mask
    ? {
        ...front,
        measures: compared(account),
        narrowing: describeNarrowing(model, mask, account),
      }
    : front;
  const scene = { outline, selection, accountFor };
  return {
    figures: figuresOf(scene),
    tables: [summaryTable(report, "written"), ...tablesOf(scene)],
    stats: [],
    notes,
    report,
  };
}

/** A pin of format 1 may show groups from a join that is no longer made unasked. */
function joined(shown: ShownReport): Report {
  const { jobs, parameters, inputs, result } = shown;
  if (result.model.outline.join || inputs.length === 0) return result.model;
  const on = likeliestField(jobs, inputs[0].jobs, parameters);
  return run(jobs, { ...parameters, on }, shown).model;
}

function describeNarrowing({ outline, account }: Report, mask: Mask, selected: Account): string {
  const { slice } = outline.term;
  const share = ratio(selected.now.coreHours, account.now.coreHours);
  const usage =
    share >= 0 ? `, with ${formatValue(share, "share", outline.jobs.clock)} of its core-hours` : "";
  return `A selection narrows this report to ${formatNumber(narrowed(slice, mask).rows.length)} of the ${counted(slice.rows.length, "job")} that were submitted or ran in the period${usage}.`;
}
