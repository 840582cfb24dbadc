import type { Implementation, Parameters } from "../../contracts/analysis";
import { computeParts, incompleteNote, wantedParts } from "../../contracts/experiment";
import { findingsTable } from "../../figures/findings";
import { InputError } from "../../trace/errors";
import { comparisonFigure, sweepFigure } from "./comparison";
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
  const { metrics, judgedBy } = frame;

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
    return {
      outcome: given && {
        ...given,
        parameters,
        clock,
        detail: given.detail,
        scores: scoresOf(given),
      },
      swept: sweep && points.length > 0 ? { ...sweep, points } : undefined,
    };
  }

  return {
    parts: (jobs, parameters, inputs = []) => planOf({ jobs, inputs }, parameters).wanted,

    run(jobs, parameters, context) {
      const { clock } = jobs;
      const data = { jobs, inputs: context.inputs ?? [] };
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
      const { outcome, swept } = read(data, parameters, model);
      const { sources = [], unused = [] } = completed(model[wanted[0]]) ?? {};
      const findings = {
        ...(outcome && {
          Answer: study.answer(outcome),
          Verdict: verdictOn(outcome.scores, judgedBy, outcome.isRandom),
          ...study.furtherFindings?.(outcome),
        }),
        Sweep: [
          ...(swept ? verdictOnSweep(swept, judgedBy[0], clock) : []),
          ...(sweep ? infeasibleValues(sweep, model, clock) : []),
          ...incompleteNote(model, count),
        ],
      };
      return {
        values: Object.fromEntries([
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
        ],
        columns: {},
        notes: [
          ...sources.map(({ input, standing, detail }) => `${input} (${standing}): ${detail}.`),
          frame.credit,
        ],
        model,
      };
    },

    present([{ jobs, inputs, parameters, result }], viewport) {
      const { clock } = jobs;
      const { outcome, swept } = read({ jobs, inputs }, parameters, result.model);
      const { figures = [], tables = [], menus } = outcome ? study.explain(outcome, viewport) : {};
      const directed = Object.keys(metrics).filter((metric) => metrics[metric].better);
      const byId = (id: string) => result.tables.find((table) => table.id === id);
      return {
        tables: {
          findings: byId("findings"),
          policies: byId("policies"),
          others: [...result.tables.filter(({ id }) => !FIXED_TABLES.includes(id)), ...tables],
          sweep: byId("sweep"),
          intervals: byId("intervals"),
          inputs: byId("inputs"),
        },
        menus,
        figures: {
          compared: outcome
            ? judgedBy.map((metric) => comparisonFigure(outcome.scores, metric, clock))
            : [],
          swept: swept
            ? [...new Set([...judgedBy, ...directed])].map((each) =>
                sweepFigure(swept, each, clock),
              )
            : [],
          explaining: figures,
        },
      };
    },
  };
}
