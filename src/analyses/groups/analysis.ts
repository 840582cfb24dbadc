import { sum } from "d3-array";
import type { Result, RunView } from "../../contracts/analysis";
import { cumulativeFigure } from "../../figures/charts/cumulative";
import {
  CLASS_SOURCE,
  type MultiplesOptions,
  smallMultiples,
} from "../../figures/charts/small-multiples";
import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import type { Table } from "../../figures/table";
import { cached } from "../../math/cache";
import { tallyOf } from "../../query/aggregates";
import { inClasses, type RowSet } from "../../query/row-set";
import { classesOf, fallbackGroupingNotes, largestFirst } from "../../trace/classes";
import type { TextColumn } from "../../trace/columns";
import { picksOf } from "../../trace/expression/compose";
import { counted, inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { type Resource, resourceOf } from "../../trace/resources";
import { classTable, runtimeSparks } from "./class-table";
import type { GroupsParameters } from "./declaration";
import { rankingTable } from "./ranking";

const membersOfAll = cached(({ codes, texts }: TextColumn, wanted: number[]) =>
  inClasses(codes, texts.length, wanted).first(Infinity),
);

/** CDFs of the picked classes, or else of the first of `codes`, against all other jobs. */
function againstRestFigures(
  { jobs, selection, classes }: MultiplesOptions,
  codes: number[],
  { size }: Resource,
): Figure[] {
  const picks = picksOf(selection.expressionOf(CLASS_SOURCE));
  const isChosen = (code: number) =>
    picks.some((pick) => `${pick} && `.startsWith(`${classes.pick(code)} && `));
  const picked = picks.length > 0 ? codes.filter(isChosen) : [];
  const compared = picked.length > 0 ? picked : codes.slice(0, 1);
  const name = compared.length === 1 ? classes.name(compared[0]) : `${compared.length} classes`;
  const members =
    compared.length === 1 ? classes.members[compared[0]] : membersOfAll(classes.column, compared);
  return ["runtime", "wait", size].map((field) => {
    const rowSet = selection.rows(CLASS_SOURCE, field);
    const figure = cumulativeFigure(jobs, selection, field, {}, [
      { name: "The rest", colour: 0, rowSet, part: { members, isComplement: true } },
      { name, colour: "selected", rowSet, part: { members } },
    ]);
    return {
      ...figure,
      id: `against-${field}`,
      tip: undefined,
      legend: true,
    };
  });
}

/** Throws if there is nothing to compare. */
function classesAndNotes(jobs: Jobs, { by, resource }: GroupsParameters) {
  const classes = classesOf(jobs, by, resource);
  const { column } = classes;
  jobs.require("runtime", "a comparison of run times");
  const classed = sum(tallyOf(undefined, column.codes, column.texts.length));
  const unclassed = `Left out ${counted(jobs.count - classed, "job")} with no ${inSentence(column.label)}.`;
  const notes = [
    ...fallbackGroupingNotes(classes, by),
    ...(classed < jobs.count ? [unclassed] : []),
  ];
  return { classes, classed, notes };
}

export function run(jobs: Jobs, parameters: GroupsParameters): Result<null> {
  const { classes, classed, notes } = classesAndNotes(jobs, parameters);
  const resource = resourceOf(jobs, parameters.resource);
  const table = classTable(
    jobs,
    resource,
    classes,
    largestClasses(undefined, classes.column, Infinity, false),
  );
  return {
    values: { classes: table.rows.length, jobs: classed },
    tables: [table, rankingTable(jobs, resource)],
    columns: {},
    notes,
    model: null,
  };
}

/** The codes of the classes with the most of these rows: the largest first, or else `inOrder`. */
const largestClasses = cached(
  (rows: RowSet | undefined, { codes, texts }: TextColumn, most: number, inOrder?: boolean) => {
    const largest = largestFirst(tallyOf(rows, codes, texts.length)).slice(0, most);
    return inOrder ? largest.sort((a, b) => a - b) : largest;
  },
);

const MAX_ROWS = 2000;

export function present(
  [{ jobs, selection, parameters }]: RunView<GroupsParameters, null>[],
  viewport: Viewport,
) {
  const { classes, notes } = classesAndNotes(jobs, parameters);
  const resource = resourceOf(jobs, parameters.resource);
  const others = selection.rows(CLASS_SOURCE);
  const order = largestClasses(others, classes.column, Infinity, classes.ordered);
  const shift = jobs.find("shift");
  const shifts = shift?.kind === "number" && shift.within === classes.by ? shift.values : undefined;
  const options = { jobs, selection, classes, shifts, ...parameters };
  const { pairs, pages } = smallMultiples(options, order, viewport);
  function table(): Table {
    const listed = largestClasses(others, classes.column, MAX_ROWS, classes.ordered);
    return {
      ...classTable(jobs, resource, classes, listed, others),
      hint:
        listed.length < order.length
          ? `The largest ${MAX_ROWS} of ${counted(order.length, "class", "classes")}`
          : counted(order.length, "class", "classes"),
      tip: "Click a heading to sort, or a row to compare it with the rest",
      sparks: runtimeSparks(jobs, classes, listed, others),
      picks: { source: CLASS_SOURCE, expressions: listed.map(classes.pick) },
    };
  }
  return {
    tables: { classes: table, groupings: () => rankingTable(jobs, resource) },
    notes,
    figures: { againstTheRest: againstRestFigures(options, order, resource), classes: pairs },
    pages,
  };
}
