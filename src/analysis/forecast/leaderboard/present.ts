import type { Presentation, Shown } from "../../../result/analysis";
import type { Figure } from "../../../result/figure";
import type { Table } from "../../../result/table";
import { namedBars } from "../named-bars";
import type { LeaderboardParameters } from "./declaration";

export function present([{ result }]: Shown<LeaderboardParameters, null>[]): Presentation {
  const [board] = result.tables;
  return {
    stats: [],
    tables: result.tables,
    figures: [
      ranking(board, "accuracy", "Longer is better"),
      ranking(board, "meanAbsoluteError", "In order of accuracy; shorter is better"),
    ],
  };
}

function ranking({ clock, columns, rows }: Table, score: string, hint: string): Figure {
  const { label, unit } = columns.find(({ key }) => key === score) ?? columns[0];
  const bars = rows.map((row) => [String(row.predictor), Number(row[score])] as const);
  return {
    id: score,
    source: score,
    title: label,
    hint,
    clock,
    ...namedBars("Predictor", { label, unit: unit === "text" ? "number" : unit }, bars),
  };
}
