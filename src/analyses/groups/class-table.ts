import { binned } from "../../figures/charts/binning";
import { columnsOf, type Table } from "../../figures/table";
import { crossed, recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import { sumsBy, tallyOf } from "../../query/aggregates";
import { quantilesBy } from "../../query/quantiles";
import { type RowSet, unsliced } from "../../query/row-set";
import type { Classes } from "../../trace/classes";
import type { TextColumn } from "../../trace/columns";
import { hoursOf, type Jobs } from "../../trace/jobs";
import type { Resource } from "../../trace/resources";

/** Each job's place in a list of classes, or −1. */
const placesIn = cached((listed: number[], { codes, texts }: TextColumn) => {
  const placeOf = new Int32Array(texts.length + 1).fill(-1);
  for (const [place, code] of listed.entries()) placeOf[code + 1] = place;
  return recoded(codes, placeOf, listed.length);
});

/** A row for each of these classes, about their jobs among `selected`. */
export function classTable(
  jobs: Jobs,
  resource: Resource,
  { column }: Classes,
  codes: number[],
  selected?: RowSet,
): Table {
  const [among, placeOf] = [unsliced(selected), placesIn(codes, column)];
  const sizes = tallyOf(among, placeOf, codes.length);
  const hours = sumsBy(among, placeOf, codes.length, hoursOf(jobs, resource));
  const [waits, runtimes] = jobs
    .valuesOf("wait", "runtime")
    .map((values) => quantilesBy(among, values, [0.5], placeOf, codes.length));
  const rows = codes.map((code, place) => ({
    class: column.texts[code],
    jobs: sizes[place],
    [resource.hours]: hours[place].sum,
    medianWait: waits[place].quantiles[0],
    medianRuntime: runtimes[place].quantiles[0],
  }));
  const columns = columnsOf({
    class: [column.label, "text"],
    jobs: ["Jobs", "count"],
    [resource.hours]: [resource.hoursLabel, "number"],
    medianWait: ["Median wait", "duration"],
    medianRuntime: ["Median run time", "duration"],
  });
  return { id: "classes", title: "Classes", clock: jobs.clock, columns, rows, sortable: true };
}

export function runtimeSparks(
  jobs: Jobs,
  { column }: Classes,
  codes: number[],
  selected?: RowSet,
): Table["sparks"] {
  const {
    binOf,
    bins: { length },
  } = binned(jobs, "runtime", { scale: "log" });
  const cellOf = crossed(placesIn(codes, column), codes.length, binOf, length);
  const all = tallyOf(unsliced(selected), cellOf, codes.length * length);
  const counts = codes.map((_, place) => [...all.subarray(place * length, (place + 1) * length)]);
  return { label: "Run times", counts };
}
