import type { Table } from "../../figures/table";
import { type Resource, resourceOf } from "../../trace/resources";
import { categoricalDifference, type Difference, numericDifference } from "./differences";
import {
  type CategoricalField,
  categoricalField,
  comparableFields,
  type NumericField,
  numericField,
} from "./fields";
import {
  type ComparisonKind,
  type ComparisonRequest,
  comparisonKindOf,
  type Side,
  sidesOf,
  sizeOf,
} from "./sides";

export interface Comparison {
  between: ComparisonKind;
  sides: Side[];
  resource: Resource;
  numeric: NumericField[];
  categorical: CategoricalField[];
  /** What the reader must not miss, such as a side with no jobs. */
  cautions: string[];
  notes: string[];
}

const METHOD =
  "A field's distance is the largest gap between two sets of jobs in the share of jobs above a threshold (the Kolmogorov–Smirnov distance) or in one category. Shares cover the jobs whose value is known.";
const BY_SUBMISSION = "A job belongs to the period in which it was submitted.";
const PERIODS_UNUSED = "The periods apply only when periods are compared.";

export function comparisonOf(request: ComparisonRequest): Comparison {
  request.jobs.requireAny();
  const between = comparisonKindOf(request);
  const sides = sidesOf(request, between);
  const resource = resourceOf(request.jobs, request.parameters.resource);
  const fields = comparableFields(sides, resource);
  const numeric = fields.numeric.map((key) => numericField(sides, key));
  const categorical = fields.categorical.map((key) => categoricalField(sides, key));

  const empty = sides.filter((side) => sizeOf(side) === 0).map(({ phrase }) => phrase);
  const remedy =
    between === "selection" && empty[0] === sides[0].phrase
      ? " Select some in any chart, or type a filter."
      : "";
  const cautions = [
    ...(empty.length > 0 ? [`There are no jobs in ${empty.join(" or in ")}.${remedy}`] : []),
    ...sides.flatMap(({ caution }) => caution ?? []),
  ];
  const { first, second } = request.parameters;
  const dated = sides.flatMap(({ name, dates }) => (dates ? `${name}: ${dates}.` : []));
  const notes = [
    ...dated,
    ...(between === "periods" ? [BY_SUBMISSION] : []),
    ...(between !== "periods" && (first || second) ? [PERIODS_UNUSED] : []),
    METHOD,
    ...fields.notes,
  ];
  return { between, sides, resource, numeric, categorical, cautions, notes };
}

/** The largest first. */
export function differencesOf({ sides, numeric, categorical }: Comparison): Difference[] {
  return [
    ...numeric.flatMap((field) => numericDifference(field, sides, sides[0].jobs.clock) ?? []),
    ...categorical.flatMap((field) => categoricalDifference(field, sides) ?? []),
  ].sort((a, b) => b.distance - a.distance);
}

export function differencesTable(comparison: Comparison): Table {
  const { sides, cautions } = comparison;
  const differences = differencesOf(comparison);
  return {
    id: "differences",
    title: "Largest differences",
    hint:
      cautions.join(" ") ||
      "For each field, the condition whose share of jobs differs most between the sets",
    tip: cautions.length > 0 ? undefined : "Click to select those jobs",
    clock: sides[0].jobs.clock,
    columns: [
      { key: "field", label: "Field", unit: "text" },
      { key: "distance", label: "Distance", unit: "share" },
      { key: "description", label: "Description", unit: "text" },
    ],
    rows: differences.map(({ label, distance, words, mayBeChance }) => ({
      field: label,
      distance,
      description:
        distance === 0 ? "No difference" : `${words}${mayBeChance ? "; this may be chance" : ""}`,
    })),
    picks: { source: "difference", expressions: differences.map(({ select }) => select) },
  };
}
