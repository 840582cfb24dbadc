import type { Figure } from "../../figures/figure";
import type { Row, Table } from "../../figures/table";
import type { Span } from "../chart/gestures";
import { TableCard } from "../components/DataTable";

/** The zoom includes the day before an anomaly, to compare it with. In seconds. */
const BEFORE = 86_400;

interface Props {
  table?: Table;
  /** The figure that a click on a row zooms. */
  figure?: Figure;
  zoom?: Span;
  onZoom: (span: Span) => void;
}

export function AnomalyTable({ table, figure, zoom, onZoom }: Props) {
  const [first, last] = figure?.zoomBounds ?? [-Infinity, Infinity];
  const around = ({ from, to }: Row): Span => [
    Math.max(first, Number(from) - BEFORE),
    Math.min(last, Number(to) + BEFORE / 4),
  ];
  return (
    <TableCard
      table={table}
      showCount
      className="few-rows"
      choice={{
        isChosen: (row) => `${zoom}` === `${around(row)}`,
        choose: (row) => onZoom(around(row)),
      }}
    />
  );
}
