import { cumulativeFigure } from "../../figures/charts/cumulative";
import { CLASS_SOURCE, type MultiplesOf } from "../../figures/charts/small-multiples";
import type { Figure } from "../../figures/figure";
import { complement, intersection, type Mask } from "../../math/mask";
import { chosenBy } from "../../query/row-set";
import { picksOf } from "../../trace/expression/compose";

const FIELDS = ["runtime", "wait", "processors"];

/** The chosen classes, or else the first of `codes`, against all the other jobs. */
export function againstTheRest(
  { jobs, selection, classes }: MultiplesOf,
  codes: number[],
): Figure[] {
  const picks = picksOf(selection.expressionOf(CLASS_SOURCE));
  const isChosen = (code: number) =>
    picks.some((pick) => `${pick} && `.startsWith(`${classes.pick(code)} && `));
  const picked = picks.length > 0 ? codes.filter(isChosen) : [];
  const chosen = picked.length > 0 ? picked : codes.slice(0, 1);
  const name = chosen.length === 1 ? classes.name(chosen[0]) : `${chosen.length} classes`;
  const inside = new Uint8Array(jobs.count);
  for (const code of chosen) for (const row of classes.members[code]) inside[row] = 1;
  const outside = complement(inside);
  return FIELDS.map((field) => {
    const others = selection.ignoring(CLASS_SOURCE, field);
    const among = (side: Mask) => chosenBy(intersection([side, others]));
    const figure = cumulativeFigure(jobs, selection, field, {}, [
      { name: "The rest", colour: 0, chosen: among(outside) },
      { name, colour: "selected", chosen: among(inside) },
    ]);
    return {
      ...figure,
      id: `against-${field}`,
      tip: undefined,
      legend: true,
    };
  });
}
