import { TableCard } from "../components/DataTable";
import { View } from "../components/View";
import { usePresentation } from "../state/use-presentation";

/** For a matrix or a side table, whose rows are in the table below it. */
export function ColumnsView() {
  const shown = usePresentation("columns");
  return (
    <View shown={shown}>
      <TableCard table={shown.tables.columns} />
    </View>
  );
}
