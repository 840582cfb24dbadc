import { greatest } from "d3-array";
import type { Result, RunContext, RunView } from "../../../contracts/analysis";
import { issueForecasts, partProgress } from "../../../engines/prediction/forecasting";
import { PREDICTORS } from "../../../engines/prediction/list";
import { forecastNotes } from "../../../engines/prediction/scored";
import { scoresOf } from "../../../engines/prediction/scores";
import { CLASS_SOURCE } from "../../../figures/charts/small-multiples";
import type { Figure } from "../../../figures/figure";
import { columnsOf, type Table, tablesCalled } from "../../../figures/table";
import { largestFirst } from "../../../trace/classes";
import type { Jobs } from "../../../trace/jobs";
import { namedBars } from "../charts";
import { predictorsIn } from "../parameters";
import { ACCURACY_HINT, classSizes, forecastClasses, scoreColumns } from "../tables";
import type { LeaderboardParameters } from "./declaration";
import { rankFieldSets } from "./field-sets";

/** Only the scores are kept: every predictor's forecast of every job would be too much to hold. */
export function run(
  jobs: Jobs,
  parameters: LeaderboardParameters,
  { onProgress }: RunContext<null>,
): Result<null> {
  const notes = forecastNotes(jobs, parameters.classes);
  const listed = predictorsIn(parameters.predictors);
  const ids = listed.filter(
    (id) => id !== "requested" || jobs.has("requestedTime") || listed.length === 1,
  );
  if (ids.length < listed.length)
    notes.push("No job has a requested time, so the predictor requested is left out.");
  const classes = forecastClasses(jobs, parameters.by);
  const codes = largestFirst(classSizes(jobs, classes));
  const entries = ids.map((predictor, i) => {
    const made = PREDICTORS[predictor](jobs, parameters);
    const { issued, notes: fallbacks } = issueForecasts(
      jobs,
      made,
      partProgress(onProgress, i, ids.length + 1),
    );
    notes.push(...fallbacks.map((note) => `${predictor}: ${note}`));
    const byClass = codes.map((code) => scoresOf(jobs, issued, classes.members[code]));
    return { overall: { predictor, ...scoresOf(jobs, issued) }, byClass };
  });
  entries.sort((a, b) => b.overall.accuracy - a.overall.accuracy);
  const rows = entries.map(({ overall }) => overall);

  function classTable(score: "accuracy" | "meanAbsoluteError", title: string): Table {
    const [unit, sign] =
      score === "accuracy" ? (["number", 1] as const) : (["duration", -1] as const);
    return {
      id: score === "accuracy" ? "accuracy-by-class" : "error-by-class",
      title,
      hint: "The largest classes first",
      tip: "Click one to select it",
      clock: jobs.clock,
      columns: [
        ...columnsOf({
          class: [classes.column.label, "text"],
          jobs: ["Jobs", "count"],
          best: ["Best", "text"],
        }),
        ...rows.map(({ predictor }) => ({ key: predictor, label: predictor, unit })),
      ],
      rows: codes.map((code, i) => ({
        class: classes.column.texts[code],
        jobs: entries[0].byClass[i].jobs,
        best:
          greatest(entries, ({ byClass }) => sign * byClass[i][score])?.overall.predictor ?? null,
        ...Object.fromEntries(
          entries.map(({ overall, byClass }) => [overall.predictor, byClass[i][score]]),
        ),
      })),
      sortable: true,
      picks: { source: CLASS_SOURCE, expressions: codes.map(classes.pick) },
    };
  }

  const board: Table = {
    id: "leaderboard",
    title: "Predictors",
    hint: `All are scored on the same jobs, ignoring the selection. ${ACCURACY_HINT}`,
    clock: jobs.clock,
    columns: scoreColumns({ predictor: ["Predictor", "text"] }, rows),
    rows,
    sortable: true,
  };
  return {
    values: {
      jobs: rows[0].jobs,
      bestAccuracy: rows[0].accuracy,
      leastError: Math.min(...rows.map((row) => row.meanAbsoluteError)),
    },
    tables: [
      board,
      rankFieldSets(jobs, partProgress(onProgress, ids.length, ids.length + 1)),
      classTable("accuracy", "Accuracy by class"),
      classTable("meanAbsoluteError", "Mean absolute error by class"),
    ],
    columns: {},
    notes,
    model: null,
  };
}

export function present([{ result }]: RunView<LeaderboardParameters, null>[]) {
  const { leaderboard: board, ...tables } = tablesCalled(
    result.tables,
    "leaderboard",
    "field-sets",
    "accuracy-by-class",
    "error-by-class",
  );
  return {
    tables: {
      board,
      fieldSets: tables["field-sets"],
      byClass: [tables["accuracy-by-class"], tables["error-by-class"]],
    },
    figures: {
      accuracy: ranking(board, "accuracy", "Higher is better"),
      error: ranking(board, "meanAbsoluteError", "In order of accuracy; lower is better"),
    },
  };
}

function ranking({ clock, columns, rows }: Table, score: string, hint: string): Figure {
  const { label, unit } = columns.find(({ key }) => key === score) ?? columns[0];
  const bars = rows.map((row) => [String(row.predictor), Number(row[score])] as const);
  return {
    id: score,
    source: score,
    title: `${label} by predictor`,
    hint,
    clock,
    ...namedBars("Predictor", { label, unit: unit === "text" ? "number" : unit }, bars),
  };
}
