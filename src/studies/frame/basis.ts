import type { Declaration, Parameters } from "../../contracts/analysis";
import type { Need, OpenData } from "../../contracts/study-card";
import { unmetNeeds } from "../../contracts/study-needs";
import type { Figure } from "../../figures/figure";
import type { Table } from "../../figures/table";
import { inSentence, listed } from "../../trace/format";
import { recordedIn } from "../../trace/recorded-use";
import { isJobTrace } from "../../trace/series";
import { tableOf } from "../inputs/table-rows";
import type { Source } from "./sources";
import type { StudyData } from "./study";

const STAMP = "Demonstration, not a finding";

export function openDataOf(
  { study }: Declaration,
  { jobs, inputs }: StudyData,
  parameters: Parameters,
): OpenData {
  const isTable = (name: string) => study?.tables.some(({ id }) => id === name);
  return {
    kind: isJobTrace(jobs) ? "jobs" : jobs.has("time") ? "series" : "matrix",
    isSynthetic: Boolean(jobs.synthetic),
    recorded: recordedIn(jobs),
    hasSeries: inputs.some(({ name }) => !isTable(name)),
    parameters,
    rowsOf: (table) => tableOf(table, { inputs }, parameters, []).rows,
  };
}

/** What a run lacks for a finding. One with a synthetic input is never a finding, whatever it declares. */
export function lacksOf(study: Declaration, open: OpenData, sources: Source[]) {
  const unmet: Pick<Need, "input" | "standIn" | "how">[] = unmetNeeds(study, open);
  if (unmet.length > 0) return unmet;
  return sources
    .filter(({ standing }) => standing === "synthetic")
    .map(({ input }) => inSentence(input))
    .map((input) => ({ input, standIn: `made-up ${input}`, how: `use the recorded ${input}` }));
}

export type Lacks = ReturnType<typeof lacksOf>;

const standIns = (lacks: Lacks) => listed.format(lacks.map(({ standIn }) => standIn));

export const markedAnswer = (sentence: string, lacks: Lacks) =>
  lacks.length > 0 ? `Demonstration with ${standIns(lacks)}: ${inSentence(sentence)}` : sentence;

/** The sentences, with the first saying that they come from a demonstration, if they do. */
export const markedSentences = (sentences: string[], lacks: Lacks) =>
  sentences.map((sentence, i) =>
    i === 0 && lacks.length > 0 ? `In this demonstration, ${inSentence(sentence)}` : sentence,
  );

/** What a demonstration means, and how to get a finding. */
export function basisOf(lacks: Lacks): string[] {
  if (lacks.length === 0) return [];
  const unrecorded = lacks.filter(({ how }) => !how).map(({ input }) => input);
  return [
    "These numbers show how the method works, and say nothing about your cluster.",
    unrecorded.length > 0
      ? `A finding would need real ${listed.format(unrecorded)}, which no log records.`
      : `For a finding, ${lacks.map(({ how }) => how).join("; ")}.`,
  ];
}

export const methodsRemark = (lacks: Lacks) =>
  lacks.length > 0
    ? [`This is a demonstration with ${standIns(lacks)}, and no finding about the data.`]
    : [];

/** A demonstration's figure or table says so in its caption, and in every file that is made of it. */
export const stamped = <Item extends Figure | Table>(item: Item, lacks: Lacks): Item =>
  lacks.length > 0
    ? { ...item, stamp: STAMP, hint: [STAMP, item.hint].filter(Boolean).join(". ") }
    : item;
