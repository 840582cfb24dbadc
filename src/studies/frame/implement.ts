import type { Implementation, Parameters } from "../../contracts/analysis";
import { computeParts, incompleteNote, wantedParts } from "../../contracts/experiment";
import { withAlterations } from "../../contracts/study-needs";
import type { Figure } from "../../figures/figure";
import { findingsTable } from "../../figures/findings";
import type { Table } from "../../figures/table";
import { InputError } from "../../trace/errors";
import {
  basisOf,
  lacksOf,
  markedAnswer,
  markedSentences,
  methodsRemark,
  openDataOf,
  stamped,
} from "./basis";
import { answerFigure, comparisonFigure, sweepFigure } from "./comparison";
import { Scores } from "./scores";
import { type AnyStudy, runRepeats, type Setting, type Settings, sweepIn } from "./settings";
import type { FrameParameters, StudyData, StudyFrame, StudyPage } from "./study";
import { inputsTable, intervalsTable, policiesTable, sweepTable } from "./tables";
import { infeasibleValues, verdictOn, verdictOnSweep } from "./verdict";

const FIXED_TABLES = ["findings", "policies", "sweep", "intervals", "inputs"];

const completed = (setting: Settings[0]) => (typeof setting === "string" ? undefined : setting);

/** Runs and presents a study. Each value of a sweep is a part of its own. */
export function implement(
  frame: StudyFrame,
  study: AnyStudy,
): Implementation<Parameters & FrameParameters, Settings, StudyPage> {
  const { declaration, metrics, judgedBy } = frame;

  const completeParameters = (data: StudyData, given: Parameters) =>
    withAlterations(declaration, openDataOf(declaration, data, given));

  function planOf(data: StudyData, parameters: Parameters & FrameParameters) {
    const sweep = sweepIn(frame, study, data, parameters);
    const count = 1 + (sweep?.values.length ?? 0);
    return { sweep, count, wanted: wantedParts(count, parameters.only) };
  }

  /** A cancelled run may lack any of its parts. */
  function read(data: StudyData, parameters: Parameters & FrameParameters, settings: Settings) {
    const { clock } = data.jobs;
    const { sweep } = planOf(data, parameters);
    const scoresOf = ({ repeats }: Setting) => new Scores(repeats, metrics, clock);
    const points = (sweep?.values ?? []).flatMap((value, i) => {
      const setting = completed(settings[i + 1]);
      return setting ? [{ value, scores: scoresOf(setting) }] : [];
    });
    const given = completed(settings[0]);
    const { sources = [], unused = [] } =
      Object.values(settings).map(completed).find(Boolean) ?? {};
    return {
      sources,
      unused,
      lacks: lacksOf(declaration, openDataOf(declaration, data, parameters), sources),
      outcome: given && {
        ...given,
        jobs: data.jobs,
        parameters,
        clock,
        detail: given.detail,
        scores: scoresOf(given),
      },
      swept: sweep && points.length > 0 ? { ...sweep, points } : undefined,
    };
  }

  return {
    parts: (jobs, given, inputs = []) =>
      planOf({ jobs, inputs }, completeParameters({ jobs, inputs }, given)).wanted,

    run(jobs, given, context) {
      const { clock } = jobs;
      const data = { jobs, inputs: context.inputs ?? [] };
      const parameters = completeParameters(data, given);
      const { sweep, count, wanted } = planOf(data, parameters);
      const model = computeParts(wanted, context, (part, onProgress) => {
        try {
          return runRepeats(study, jobs, parameters, context, {
            change: sweep && part > 0 ? [sweep.parameter.name, sweep.values[part - 1]] : undefined,
            onProgress,
          });
        } catch (error) {
          if (part > 0 && error instanceof InputError) return error.message;
          throw error;
        }
      });
      const { outcome, swept, sources, unused, lacks } = read(data, parameters, model);
      const answer = outcome && study.answer(outcome);
      const verdict = outcome ? verdictOn(outcome.scores, judgedBy, outcome.isRandom) : [];
      const findings = {
        Answer: answer ? [markedAnswer(answer.sentence, lacks), ...answer.more] : [],
        Basis: basisOf(lacks),
        Verdict: markedSentences(verdict, lacks),
        ...(outcome && study.furtherFindings?.(outcome)),
        Sweep: [
          ...markedSentences(swept ? verdictOnSweep(swept, judgedBy[0], clock) : [], lacks),
          ...(sweep ? infeasibleValues(sweep, model, clock) : []),
          ...incompleteNote(model, count),
        ],
      };
      const remarks = [
        ...sources.slice(0, 1).map(({ input, detail }) => `${input}: ${detail}.`),
        ...methodsRemark(lacks),
        `The method follows ${declaration.study?.after}.`,
      ];
      return {
        values: Object.fromEntries([
          ["demonstration", Number(lacks.length > 0)],
          ...Object.keys(metrics).map((metric) => [metric, outcome?.scores.mean(metric) ?? NaN]),
          ...Object.entries(frame.rivals).map(([name, [policy, metric]]) => [
            name,
            outcome?.scores.mean(metric, policy) ?? NaN,
          ]),
        ]),
        tables: [
          findingsTable(clock, findings),
          ...(outcome
            ? [policiesTable(outcome.scores, clock), ...(study.tables?.(outcome) ?? [])]
            : []),
          ...(swept ? [sweepTable(swept, clock)] : []),
          ...(outcome && outcome.scores.repeats > 1 ? [intervalsTable(outcome.scores, clock)] : []),
          inputsTable(frame, { sources, unused }, parameters, clock),
        ].map((table) => stamped(table, lacks)),
        columns: {},
        notes: [
          ...methodsRemark(lacks),
          ...sources.map(({ input, standing, detail }) => `${input} (${standing}): ${detail}.`),
          frame.credit,
        ],
        uses: declaration.takes ? undefined : [{ jobs: jobs.count, excluded: [], remarks }],
        model,
      };
    },

    present([{ jobs, inputs, parameters: given, result }], viewport) {
      const { clock } = jobs;
      const parameters = completeParameters({ jobs, inputs }, given);
      const { outcome, swept, lacks } = read({ jobs, inputs }, parameters, result.model);
      const stamp = <Item extends Figure | Table>(item: Item) => stamped(item, lacks);
      const chart = outcome && study.answer(outcome).chart;
      const { figures = [], tables = [], menus } = outcome ? study.explain(outcome, viewport) : {};
      const directed = Object.keys(metrics).filter((metric) => metrics[metric].better);
      const byId = (id: string) => result.tables.find((table) => table.id === id);
      return {
        tables: {
          findings: byId("findings"),
          policies: byId("policies"),
          others: [
            ...result.tables.filter(({ id }) => !FIXED_TABLES.includes(id)),
            ...tables.map(stamp),
          ],
          sweep: byId("sweep"),
          intervals: byId("intervals"),
          inputs: byId("inputs"),
        },
        menus,
        figures: {
          answer:
            outcome && chart
              ? [
                  stamp(
                    typeof chart === "string" ? answerFigure(outcome.scores, chart, clock) : chart,
                  ),
                ]
              : [],
          compared: outcome
            ? judgedBy
                .filter((metric) => metric !== chart)
                .map((metric) => stamp(comparisonFigure(outcome.scores, metric, clock)))
            : [],
          swept: swept
            ? [...new Set([...judgedBy, ...directed])].map((each) =>
                stamp(sweepFigure(swept, each, clock)),
              )
            : [],
          explaining: figures.map(stamp),
        },
      };
    },
  };
}
