import type { Result, RunView } from "../../contracts/analysis";
import { cumulativeFigure } from "../../figures/charts/cumulative";
import {
  CLASS_SOURCE,
  type MultiplesOptions,
  smallMultiples,
} from "../../figures/charts/small-multiples";
import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { tablesCalled } from "../../figures/table";
import { tally } from "../../math/bins";
import { complement, intersection, type Mask } from "../../math/mask";
import { totals } from "../../math/statistics";
import { rowSetOf } from "../../query/row-set";
import { classesOf, fallbackGroupingNotes, largestFirst } from "../../trace/classes";
import { picksOf } from "../../trace/expression/compose";
import { counted, inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { classTable, runtimeSparks } from "./class-table";
import type { GroupsParameters } from "./declaration";
import { rankingTable } from "./ranking";

const FIELDS = ["runtime", "wait", "processors"];

/** CDFs of the picked classes, or else of the first of `codes`, against all other jobs. */
function againstRestFigures(
  { jobs, selection, classes }: MultiplesOptions,
  codes: number[],
): Figure[] {
  const picks = picksOf(selection.expressionOf(CLASS_SOURCE));
  const isChosen = (code: number) =>
    picks.some((pick) => `${pick} && `.startsWith(`${classes.pick(code)} && `));
  const picked = picks.length > 0 ? codes.filter(isChosen) : [];
  const compared = picked.length > 0 ? picked : codes.slice(0, 1);
  const name = compared.length === 1 ? classes.name(compared[0]) : `${compared.length} classes`;
  const inside = new Uint8Array(jobs.count);
  for (const code of compared) for (const row of classes.members[code]) inside[row] = 1;
  const outside = complement(inside);
  return FIELDS.map((field) => {
    const others = selection.ignoring(CLASS_SOURCE, field);
    const among = (side: Mask) => rowSetOf(intersection([side, others]));
    const figure = cumulativeFigure(jobs, selection, field, {}, [
      { name: "The rest", colour: 0, rowSet: among(outside) },
      { name, colour: "selected", rowSet: among(inside) },
    ]);
    return {
      ...figure,
      id: `against-${field}`,
      tip: undefined,
      legend: true,
    };
  });
}

export function run(jobs: Jobs, { by }: GroupsParameters): Result<null> {
  const classes = classesOf(jobs, by);
  const { column } = classes;
  jobs.require("runtime", "a comparison of run times");
  const sizes = tally(column.codes, column.texts.length);
  const table = classTable(jobs, classes, largestFirst(sizes));
  const classed = totals(sizes).sum;
  const unclassed = `Left out ${counted(jobs.count - classed, "job")} with no ${inSentence(column.label)}.`;
  return {
    values: { classes: table.rows.length, jobs: classed },
    tables: [table, rankingTable(jobs)],
    columns: {},
    notes: [...fallbackGroupingNotes(classes, by), ...(classed < jobs.count ? [unclassed] : [])],
    model: null,
  };
}

const MAX_ROWS = 2000;

export function present([view]: RunView<GroupsParameters, null>[], viewport: Viewport) {
  const { jobs, selection, parameters, result } = view;
  const classes = classesOf(jobs, parameters.by);
  const others = selection.ignoring(CLASS_SOURCE);
  const order = largestFirst(tally(classes.column.codes, classes.column.texts.length, others));
  const listed = order.slice(0, MAX_ROWS);
  if (classes.ordered) for (const codes of [order, listed]) codes.sort((a, b) => a - b);
  const shift = jobs.find("shift");
  const shifts = shift?.kind === "number" && shift.within === classes.by ? shift.values : undefined;
  const options = { jobs, selection, classes, shifts, ...parameters };
  const { pairs, pages } = smallMultiples(options, order, viewport);
  const table = jobs.memo(
    others ?? jobs,
    "class table",
    () => ({
      ...classTable(jobs, classes, listed, others),
      hint:
        listed.length < order.length
          ? `The largest ${MAX_ROWS} of ${counted(order.length, "class", "classes")}`
          : counted(order.length, "class", "classes"),
      tip: "Click a heading to sort, or a row to compare it with the rest",
      sparks: runtimeSparks(jobs, classes, listed, others),
      picks: { source: CLASS_SOURCE, expressions: listed.map(classes.pick) },
    }),
    classes.by,
  );
  return {
    tables: { classes: table, ...tablesCalled(result.tables, "groupings") },
    notes: result.notes,
    figures: { againstTheRest: againstRestFigures(options, order), classes: pairs },
    pages,
  };
}
