import { group } from "d3-array";
import { version } from "../../../package.json";
import { describeParameters, parametersForMethods } from "../../contracts/parameters";
import { ARCHIVE, type Reference } from "../../contracts/references";
import { describeRules, describeScope } from "../../figures/describe";
import { POINTS_PER_INCH } from "../../figures/style";
import { latexText } from "../../render/latex";
import { panelLetter } from "../../render/print/page";
import {
  counted,
  formatNumber,
  inSentence,
  listed,
  NOUNS,
  shortened,
  withShortWords,
} from "../../trace/format";
import { analysisById } from "../catalogue";
import type { Rule } from "../saved";
import type { RunState } from "../state";
import type { Workspace } from "../workspace";
import { drawnRuns, type FigureLayout, type PanelLayout, runsBehind } from "./figure-builder";

/** Wider than this, a figure spans both columns of a page. */
const WIDEST_COLUMN = 5 * POINTS_PER_INCH;

export interface FigureTexts {
  caption: string;
  methods: string;
  latex: string;
  bibtex: string;
  warnings: string[];
}

const distinct = <T>(items: T[]) => [...new Set(items)];
const sentence = (text: string) => (/[.!?]$/.test(text) ? text : `${text}.`);

/** Says what a figure shows and how it was made, from its recipes and the runs' own notes. */
export function figureTexts({ pin, panels }: FigureLayout, fileStem: string): FigureTexts {
  const caption = captionOf(panels);
  const references = distinct(panels.flatMap(referencesOf));
  const methodsCiting = (
    cite: (reference: Reference) => string,
    text: (plain: string) => string,
  ) => {
    const credits = references.map((reference) => text(reference.topic) + cite(reference));
    return [
      text(methodsOf(panels)),
      ...(credits.length > 0 ? [`See the literature on ${listed.format(credits)}.`] : []),
      `The figure was made with Queuelore ${version}.`,
    ].join(" ");
  };

  const warnings = new Set<string>();
  const escaped = (text: string) => latexText(text, (message) => warnings.add(message));
  const environment = pin.style.width > WIDEST_COLUMN ? "figure*" : "figure";
  const latex = [
    `% Needs \\usepackage{graphicx}${references.length > 0 ? `, and the entries of ${fileStem}.bib` : ""}`,
    `\\begin{${environment}}`,
    "  \\centering",
    `  \\includegraphics{${fileStem}.pdf}`,
    `  \\caption{${escaped(caption)}}`,
    `  \\label{fig:${fileStem}}`,
    `\\end{${environment}}`,
    "",
    `${methodsCiting(({ key }) => `~\\cite{${key}}`, escaped)}\n`,
  ].join("\n");
  const methods = methodsCiting((reference) => ` (${authorAndYear(reference)})`, String);
  return {
    caption,
    methods,
    latex,
    bibtex: references.map(bibtexOf).join("\n"),
    warnings: [...warnings],
  };
}

function captionOf(panels: PanelLayout[]): string {
  const scopes = panels.map(scopeOf);
  const oneScope = distinct(scopes).length === 1;
  const parts = panels.map(({ figure, original }, i) => {
    const letter = panels.length > 1 ? `(${panelLetter(i)}) ` : "";
    const shows = sentence(
      [figure.title || original.title, inSentence(figure.hint)].filter(Boolean).join(": "),
    );
    return `${letter}${shows}${oneScope ? "" : ` ${scopes[i]}`}`;
  });
  return withShortWords([...parts, ...(oneScope ? [scopes[0]] : [])].join(" "));
}

/** What sets a panel's runs apart, and which jobs it is about. */
function scopeOf(panel: PanelLayout): string {
  const { recipe, workspace, others, edits } = panel;
  const { state } = workspace;
  const analysis = analysisById(recipe.analysis);
  const shown = drawnRuns(panel);
  const names = new Map(edits.series);
  const rules = distinct(
    (shown.length > 0 ? shown : [recipe]).map(({ rules }) => describeRules(rules)),
  );
  const runSettings = (analysis.keeps === "compared" ? shown : []).flatMap((run) => {
    const runRules = run.rules.length > 0 ? `the rules "${describeRules(run.rules)}"` : "no rules";
    const traits = [
      ...describeParameters(analysis, run.parameters, true),
      ...(rules.length > 1 ? [runRules] : []),
    ];
    return traits.length > 0
      ? `The run ${names.get(run.label) || run.label} has ${listed.format(traits)}.`
      : [];
  });
  const selected = workspace.select(recipe.selection).selection.count(state.workloadJobs);
  const count = shown.some(({ outOfDate }) => outOfDate)
    ? ""
    : ` (${formatNumber(selected)} of ${counted(state.workloadJobs, NOUNS[state.info.kind].row)})`;
  return [
    ...runSettings,
    describeScope(state, rules.length > 1 ? "" : rules[0], recipe.selection, count),
    ...(others.length > 0
      ? [`With ${listed.format(others.map(({ info }) => shortened(info.name)))}.`]
      : []),
  ].join(" ");
}

/** The methods text. Sentences common to all panels appear once. */
function methodsOf(panels: PanelLayout[]): string {
  const topics = [traceSentences, runsSentences, viewSentences].map((sentences) =>
    panels.map((panel) => sentences(panel).join(" ")),
  );
  const isCommon = (texts: string[]) => distinct(texts).length === 1;
  const specific = panels.map((_, i) => {
    const text = topics
      .flatMap((texts) => (isCommon(texts) || !texts[i] ? [] : texts[i]))
      .join(" ");
    return text && `Panel (${panelLetter(i)}): ${text}`;
  });
  return [...topics.filter(isCommon).map(([text]) => text), ...specific].filter(Boolean).join(" ");
}

function traceSentences({ workspace, others }: PanelLayout): string[] {
  const ofOther = (other: Workspace) => {
    const { rules } = other.state;
    const kept = rules.length > 0 ? [`We kept ${rulesPhrase(rules, other.jobs.count)}.`] : [];
    return [...datasetSentences(other), ...kept];
  };
  return [...datasetSentences(workspace), ...others.flatMap(ofOther)];
}

function datasetSentences(workspace: Workspace): string[] {
  const { info, traceJobs } = workspace.state;
  const nouns = NOUNS[info.kind];
  const credit = info.credit ? `, with thanks to ${info.credit.replace(/\s+/g, " ")}` : "";
  const leftOut = info.rows.leftOut.map(
    ({ count, reason }) => `${counted(count, "row")} (${reason})`,
  );
  return [
    sentence(
      `We used the ${info.synthetic ? "synthetic " : ""}${nouns.whole} ${info.name}, which has ${counted(traceJobs, nouns.row)}${credit}`,
    ),
    ...(leftOut.length > 0 ? [`In reading it we left out ${listed.format(leftOut)}.`] : []),
  ];
}

function rulesPhrase(rules: Rule[], jobs: number): string {
  return `the ${counted(jobs, "job")} for which ${listed.format(rules.map(({ expression }) => expression))}`;
}

/** The runs of each analysis, followed by their conventions. */
function runsSentences(panel: PanelLayout): string[] {
  return [...group(runsBehind(panel), ({ analysis }) => analysis).values()].flatMap((runs) => {
    const notes = distinct(runs.flatMap((run) => run.notes)).map((note) => {
      const labelsWithNote = runs
        .filter((run) => run.notes.includes(note))
        .map(({ label }) => label);
      return labelsWithNote.length === runs.length
        ? note
        : `For ${listed.format(labelsWithNote)}: ${note}`;
    });
    const byWorkload = group(runs, ({ rules }) => describeRules(rules));
    return [...[...byWorkload.values()].flatMap(methodSentences), ...notes];
  });
}

/** The methods text for runs of one analysis on the same jobs. */
function methodSentences(runs: RunState[]): string[] {
  const [{ analysis: id, parameters, rules, jobs }] = runs;
  const analysis = analysisById(id);
  const on = rules.length > 0 ? rulesPhrase(rules, jobs) : "the jobs";
  const all = runs.map((run) => run.parameters);
  const done = analysis.method?.(parameters, on, all) ?? `ran the analysis ${id} on ${on}`;
  const settings = runs.map((run) => parametersForMethods(analysis, run.parameters).join(", "));
  const haveSameSettings = distinct(settings).length === 1;
  // The labels tie the text to the figure's legend.
  const labels = `${runs.length > 1 ? "runs" : "run"} ${listed.format(runs.map(({ label }) => label))}`;
  const details = [analysis.keeps === "compared" && labels, haveSameSettings && settings[0]].filter(
    Boolean,
  );
  const specific = runs.flatMap(({ label }, i) =>
    settings[i] && !haveSameSettings ? `The run ${label} has ${settings[i]}.` : [],
  );
  return [`We ${done}${details.length > 0 ? ` (${details.join(": ")})` : ""}.`, ...specific];
}

function viewSentences({ recipe, workspace, notes }: PanelLayout): string[] {
  const isLive = analysisById(recipe.analysis).keeps === "live";
  const { clock } = workspace.jobs;
  const selection = listed.format(recipe.selection.map(({ expression }) => expression));
  return [
    ...(recipe.computed ?? []).map(
      ({ name, expression }) => `The column ${name} is ${expression}.`,
    ),
    ...(isLive && recipe.rules.length > 0
      ? [`The workload is ${rulesPhrase(recipe.rules, workspace.jobs.count)}.`]
      : []),
    ...(isLive && clock.origin !== null ? [`Dates are in the time zone ${clock.zone}.`] : []),
    ...notes,
    ...(selection
      ? [`The selection, which narrows only what is shown, is the jobs for which ${selection}.`]
      : []),
  ];
}

function referencesOf(panel: PanelLayout): Reference[] {
  const { info } = panel.workspace.state;
  // The archive's logs give its address in their header.
  const isFromArchive = info.facts.some(({ value }) =>
    value.includes("huji.ac.il/labs/parallel/workload"),
  );
  return [
    ...(isFromArchive ? [ARCHIVE] : []),
    ...runsBehind(panel).flatMap((run) => analysisById(run.analysis).cites?.(run.parameters) ?? []),
  ];
}

function authorAndYear({ fields }: Reference): string {
  const names = fields.author.split(" and ").map((name) => name.split(",")[0]);
  return `${names.length > 2 ? `${names[0]} et al.` : names.join(" and ")}, ${fields.year}`;
}

function bibtexOf({ type, key, fields }: Reference): string {
  const lines = Object.entries(fields).map(([name, value]) => `  ${name} = {${value}},\n`);
  return `@${type}{${key},\n${lines.join("")}}\n`;
}
