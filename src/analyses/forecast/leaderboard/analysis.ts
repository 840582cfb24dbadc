import { greatest } from "d3-array";
import type { Result, RunContext, RunView } from "../../../contracts/analysis";
import { type Log, logsOf } from "../../../contracts/logs";
import { isGeneralCaution } from "../../../engines/own/columns";
import { CLASS_SOURCE } from "../../../figures/charts/small-multiples";
import type { Figure } from "../../../figures/figure";
import { findingsTable } from "../../../figures/findings";
import { columnsOf, type Table, tablesCalled } from "../../../figures/table";
import { largestFirst } from "../../../trace/classes";
import type { Jobs } from "../../../trace/jobs";
import { isColumn, isPath } from "../../../trace/method-names";
import { namedBars } from "../charts";
import { predictorsIn } from "../parameters";
import { ACCURACY_HINT, classSizes, forecastClasses, scoreColumns } from "../tables";
import { acrossLogs } from "./across-logs";
import type { LeaderboardParameters } from "./declaration";
import { type Model, namesOf, type ScoredLog, scoreLogs } from "./scoring";

export function run(
  jobs: Jobs,
  parameters: LeaderboardParameters,
  context: RunContext<Model>,
): Result<Model> {
  const logs = logsOf(jobs, parameters, context);
  const model = context.earlier ?? scoreLogs(logs, parameters, context.onProgress);
  const classes = forecastClasses(jobs, parameters.by);
  const codes = largestFirst(classSizes(jobs, classes));
  const entries = model.logs[0].entries
    .filter((entry) => entry !== undefined)
    .sort((a, b) => b.overall.accuracy - a.overall.accuracy);
  const rows = entries.map(({ overall }) => overall);
  const named = (of: (log: ScoredLog) => string[]) =>
    model.logs.flatMap((log, i) =>
      of(log).map((text) => (logs.length > 1 ? `${logs[i].name}: ${text}` : text)),
    );
  const general = [...new Set(model.logs.flatMap((log) => log.cautions.filter(isGeneralCaution)))];
  const cautions = [
    ...named((log) => log.cautions.filter((each) => !isGeneralCaution(each))),
    ...general,
  ];
  const { verdicts, paper, byLog } = compared(logs, parameters, model);
  const findings = { ...(logs.length > 1 && verdicts), "Your columns": cautions };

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
      ...(logs.length > 1 || cautions.length > 0 ? [findingsTable(jobs.clock, findings)] : []),
      ...(logs.length > 1 ? paper : []),
      ...[
        board,
        model.fieldSets,
        classTable("accuracy", "Accuracy by class"),
        classTable("meanAbsoluteError", "Mean absolute error by class"),
      ].map((table) => ofFirst(table, logs)),
      ...(logs.length > 1 ? byLog : []),
    ],
    columns: {},
    notes: [...cautions, ...named((log) => log.notes)],
    uses: model.logs.map(({ use }) => use),
    model,
  };
}

const ofFirst = <Part extends Figure | Table>(part: Part, logs: Log[]): Part =>
  logs.length > 1 ? { ...part, title: `${part.title} (${logs[0].name})`, log: 0 } : part;

function compared(logs: Log[], { predictors }: LeaderboardParameters, model: Model) {
  const ids = predictorsIn(predictors);
  const names = namesOf(ids);
  const samples = model.logs.map(({ entries }) => entries.map((entry) => entry?.samples));
  return acrossLogs(
    logs,
    names,
    samples,
    names.filter((_, i) => isColumn(ids[i]) || isPath(ids[i])),
  );
}

export function present([run]: RunView<LeaderboardParameters, Model>[]) {
  const { jobs, parameters, result } = run;
  const logs = logsOf(jobs, parameters, run);
  const { leaderboard: board, ...tables } = tablesCalled(
    result.tables,
    "leaderboard",
    "field-sets",
    "accuracy-by-class",
    "error-by-class",
  );
  return {
    tables: {
      findings: result.tables.find(({ id }) => id === "findings"),
      paper: result.tables.filter(({ rowStyles }) => rowStyles),
      board,
      fieldSets: tables["field-sets"],
      byClass: [tables["accuracy-by-class"], tables["error-by-class"]],
    },
    figures: {
      ratios: logs.length > 1 ? compared(logs, parameters, result.model).figures : [],
      accuracy: ofFirst(ranking(board, "accuracy", "Higher is better"), logs),
      error: ofFirst(
        ranking(board, "meanAbsoluteError", "In order of accuracy; lower is better"),
        logs,
      ),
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
