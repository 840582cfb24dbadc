import {
  type Column,
  type ColumnDef,
  columnOrderingFeature,
  columnPinningFeature,
  columnResizingFeature,
  columnSizingFeature,
  columnVisibilityFeature,
  createSortedRowModel,
  functionalUpdate,
  type Header,
  type Row as LibraryRow,
  rowSortingFeature,
  type SortFn,
  tableFeatures,
  type Updater,
  useTable,
} from "@tanstack/react-table";
import { useMemo } from "react";
import type { Row, TableColumn } from "../../figures/table";
import type { TableLayout } from "../../project/saved";
import { shortened } from "../../trace/format";

const features = tableFeatures({
  columnOrderingFeature,
  columnPinningFeature,
  columnResizingFeature,
  columnSizingFeature,
  columnVisibilityFeature,
  rowSortingFeature,
  sortedRowModel: createSortedRowModel(),
});

type Features = typeof features;
type ModelColumn = Column<Features, Row>;
export type ModelRow = LibraryRow<Features, Row>;
export type ModelHeader = Header<Features, Row>;

export interface ColumnSpec extends TableColumn {
  sortable?: boolean;
  /** Hidden by default. */
  hidden?: boolean;
}

export type SetLayout = (change: (layout: TableLayout) => TableLayout) => void;

interface Options {
  columns: ColumnSpec[];
  rows: Row[];
  layout: TableLayout;
  setLayout: SetLayout;
  /** The rows arrive sorted. */
  manualSorting?: boolean;
}

export const NO_LAYOUT: TableLayout = {};
const NO_HEADERS: ModelHeader[] = [];
const [NARROWEST, WIDEST] = [40, 1000];

const { compare } = new Intl.Collator("en", { numeric: true });

const byValue: SortFn<Features, Row> = (first, second, id) => {
  const [a, b] = [first.getValue(id), second.getValue(id)];
  return typeof a === "number" ? a - Number(b) || 0 : compare(String(a), String(b));
};

/** The library refuses an empty id, and a figure's axis may have no name. */
const idOf = ({ key }: ColumnSpec) => key || "(unnamed)";

function definitionOf(spec: ColumnSpec): ColumnDef<Features, Row> {
  const { key, label, unit, sortable = false } = spec;
  const valueWidth = unit === "time" ? 132 : unit === "text" ? 100 : 76;
  return {
    id: idOf(spec),
    meta: spec,
    accessorFn: (row) => (Number.isNaN(row[key]) ? undefined : (row[key] ?? undefined)),
    enableSorting: sortable,
    sortFn: byValue,
    sortUndefined: "last",
    sortDescFirst: unit !== "text" && unit !== "identifier",
    size: Math.max(valueWidth, 6.4 * shortened(label).length + 26),
    minSize: NARROWEST,
    maxSize: WIDEST,
  };
}

export const specOf = (column: ModelColumn) => column.columnDef.meta as ColumnSpec;

/** The model of every table. `headers` are those on screen, from left to right. */
export function useTableModel({ columns: given, rows, layout, setLayout, manualSorting }: Options) {
  // biome-ignore lint/correctness/useExhaustiveDependencies: each move of a brush brings an equal copy
  const specs = useMemo(() => given, [JSON.stringify(given)]);
  const columns = useMemo(() => specs.map(definitionOf), [specs]);
  const { sort, order, pinned, shown, widths } = layout;
  // Memoised without the widths, so that resizing a column does not sort or fetch rows again.
  const arrangement = useMemo(
    () => stateOf({ sort, order, pinned, shown }, specs),
    [sort, order, pinned, shown, specs],
  );
  const state = useMemo(
    () => ({ ...arrangement, columnSizing: widths ?? {} }),
    [arrangement, widths],
  );

  type State = ReturnType<typeof stateOf>;
  const saving =
    <Key extends keyof State>(key: Key, save: (value: State[Key]) => TableLayout) =>
    (updater: Updater<State[Key]>) =>
      setLayout((old) => ({
        ...old,
        ...save(functionalUpdate(updater, stateOf(old, specs)[key])),
      }));

  const table = useTable({
    features,
    columns,
    data: rows,
    state,
    manualSorting,
    enableSortingRemoval: false,
    columnResizeMode: "onChange",
    onSortingChange: saving("sorting", (sorting) => ({
      sort: sorting.map(({ id, desc }) => ({ field: id, descending: desc })),
    })),
    onColumnOrderChange: saving("columnOrder", (order) => ({ order })),
    onColumnPinningChange: saving("columnPinning", ({ start }) => ({ pinned: start })),
    onColumnSizingChange: saving("columnSizing", (widths) => ({ widths })),
    // Only the user's own choices are kept, so that the other columns follow their defaults.
    onColumnVisibilityChange: (updater) =>
      setLayout((old) => ({ ...old, shown: functionalUpdate(updater, old.shown ?? {}) })),
  });
  return { table, headers: table.getHeaderGroups()[0]?.headers ?? NO_HEADERS };
}

/** A layout may name columns that have gone, such as those of a removed run. */
function stateOf(
  { sort = [], order = [], pinned = [], widths = {}, shown }: TableLayout,
  specs: ColumnSpec[],
) {
  const hidden = specs.filter((spec) => spec.hidden).map(({ key }) => [key, false] as const);
  return {
    sorting: sort
      .filter(({ field }) => specs.some((spec) => spec.sortable && idOf(spec) === field))
      .map(({ field, descending }) => ({ id: field, desc: descending })),
    columnOrder: order,
    columnPinning: { start: pinned, end: [] as string[] },
    columnSizing: widths,
    columnVisibility: { ...Object.fromEntries(hidden), ...shown },
  };
}

/** Moves a column to the target's position, and pins it if the target is pinned. */
export function moveColumn({ column, index }: ModelHeader, target: ModelHeader): void {
  const { table, id } = column;
  const moved = (ids: string[]) => {
    const others = ids.filter((other) => other !== id);
    return others.toSpliced(others.indexOf(target.column.id) + +(index < target.index), 0, id);
  };
  if (target.column.getIsPinned()) {
    table.setColumnPinning(({ start, end }) => ({ start: moved(start), end }));
  } else {
    column.pin(false);
    table.setColumnOrder(moved(table.getAllLeafColumns().map((each) => each.id)));
  }
}

/** The props of a column's cells. TableHead sets the `--pinned-N` offsets. */
export function cellProps({ column, index }: ModelHeader) {
  const { unit } = specOf(column);
  return column.getIsPinned()
    ? { className: `${unit} pinned`, style: { left: `var(--pinned-${index})` } }
    : { className: unit };
}
