import { version } from "../../../package.json";
import { describeParameters } from "../../contracts/parameters";
import { ARCHIVE, type Reference } from "../../contracts/references";
import { isGraveCaution } from "../../engines/own/columns";
import { describeRules, describeScope } from "../../figures/describe";
import { type Style, WIDEST_COLUMN } from "../../figures/style";
import { latexText } from "../../render/latex";
import { panelLetter } from "../../render/print/page";
import { latexTable } from "../../render/table-files";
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
import {
  drawnRuns,
  type FigureLayout,
  type Panel,
  type PanelLayout,
  runsBehind,
  type TableLayout,
} from "./figure-builder";
import { datasetNames, distinct, methodsOf, sentence } from "./methods-text";

export interface Texts {
  caption: string;
  methods: string;
  /** The float and the methods, together and apart. */
  latex: string;
  float: string;
  latexMethods: string;
  /** The references, together and apart. */
  bibtex: string;
  entries: string[];
  warnings: string[];
}

type Warn = (message: string) => void;

const starIf = ({ width }: Style) => (width > WIDEST_COLUMN ? "*" : "");

/** Says what a figure shows and how it was made, from its recipes and runs. */
export function figureTexts({ pin, panels }: FigureLayout, fileStem: string): Texts {
  const caption = captionOf(panels);
  const environment = `figure${starIf(pin.style)}`;
  return textsOf(panels, caption, fileStem, "graphicx", (warn) =>
    [
      `\\begin{${environment}}`,
      "  \\centering",
      `  \\includegraphics{${fileStem}.pdf}`,
      `  \\caption{${latexText(caption, warn)}}`,
      `  \\label{fig:${fileStem}}`,
      `\\end{${environment}}\n`,
    ].join("\n"),
  );
}

export function tableTexts({ pin, panel, table }: TableLayout, fileStem: string): Texts {
  const own = [table.title, table.hint].flatMap((text) => (text ? sentence(text) : []));
  const caption = pin.table?.caption?.trim() || withShortWords([...own, scopeOf(panel)].join(" "));
  const float = { caption, label: `tab:${fileStem}`, environment: `table${starIf(pin.style)}` };
  return textsOf([panel], caption, fileStem, "booktabs,graphicx", (warn) =>
    latexTable(table, float, warn),
  );
}

function textsOf(
  panels: Panel[],
  caption: string,
  fileStem: string,
  packages: string,
  floatOf: (warn: Warn) => string,
): Texts {
  const references = distinct(panels.flatMap(referencesOf));
  const methodsCiting = (
    cite: (reference: Reference) => string,
    text: (plain: string) => string,
  ) => {
    const credits = references.map((reference) => text(reference.topic) + cite(reference));
    return [
      text(methodsOf(panels)),
      ...(credits.length > 0 ? [`See the literature on ${listed.format(credits)}.`] : []),
      `All was computed with Queuelore ${version}.`,
    ].join(" ");
  };
  const warnings = new Set(
    panels.flatMap(runsBehind).flatMap(({ notes }) => notes.filter(isGraveCaution)),
  );
  const warn: Warn = (message) => warnings.add(message);
  const float = floatOf(warn);
  const latexMethods = methodsCiting(
    ({ key }) => `~\\cite{${key}}`,
    (text) => latexText(text, warn),
  );
  const needs = `% Needs \\usepackage{${packages}}${references.length > 0 ? `, and the entries of ${fileStem}.bib` : ""}`;
  const entries = references.map(bibtexOf);
  return {
    caption,
    methods: methodsCiting((reference) => ` (${authorAndYear(reference)})`, String),
    latex: `${needs}\n${float}\n${latexMethods}\n`,
    float,
    latexMethods,
    bibtex: entries.join("\n"),
    entries,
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
function scopeOf(panel: Panel): string {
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
  const [name, ...otherNames] = datasetNames(panel);
  // Such an analysis treats all its logs alike, and its methods give the rules of each.
  if (others.length > 0 && "names" in analysis.parameters.shape)
    return `From ${listed.format([name, ...otherNames].flatMap((each, i) => ((panel.log ?? i) === i ? shortened(each) : [])))}.`;
  const named = { ...state, info: { ...state.info, name } };
  return [
    ...runSettings,
    describeScope(named, rules.length > 1 ? "" : rules[0], recipe.selection, count),
    ...(others.length > 0
      ? [`With ${listed.format(otherNames.map((each) => shortened(each)))}.`]
      : []),
  ].join(" ");
}

function referencesOf(panel: Panel): Reference[] {
  const facts = [panel.workspace, ...panel.others].flatMap(({ info }) => info.facts);
  // The archive's logs give its address in their header.
  const isFromArchive = facts.some(({ value }) =>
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
