import { group, sum } from "d3-array";
import { logNames } from "../../contracts/logs";
import { describeParameters, parametersForMethods } from "../../contracts/parameters";
import { describeRules } from "../../figures/describe";
import { panelLetter } from "../../render/print/page";
import { counted, formatNumber, listed, NOUNS } from "../../trace/format";
import type { LogUse } from "../../trace/screening";
import { analysisById } from "../catalogue";
import type { Rule } from "../saved";
import type { RunState } from "../state";
import type { Workspace } from "../workspace";
import { type Panel, runsBehind } from "./figure-builder";

export const distinct = <T>(items: T[]) => [...new Set(items)];
export const sentence = (text: string) => (/[.!?]$/.test(text) ? text : `${text}.`);

const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** What a panel's datasets are called: by their short names, or else by their files'. */
export function datasetNames({ recipe, workspace, others }: Panel): string[] {
  const named = recipe.runs.findLast(({ analysis }) => analysis === recipe.analysis)?.parameters
    .names;
  return logNames(
    [workspace, ...others].map(({ info }) => info.name),
    { names: named ?? [recipe.shortName ?? ""] },
  );
}

/** The methods paragraph. Sentences common to all panels appear once. */
export function methodsOf(panels: Panel[]): string {
  const topics = [dataSentences, runsSentences, viewSentences, creditSentences].map((sentences) =>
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

/** Whether a run's own sentence names all of the panel's logs. */
const namesItsLogs = (panel: Panel) =>
  runsBehind(panel).some(({ uses }) => uses?.length === 1 + panel.others.length);

function dataSentences(panel: Panel): string[] {
  if (namesItsLogs(panel)) return [];
  const names = datasetNames(panel);
  const all = [panel.workspace, ...panel.others].map(({ state, jobs }, i) => {
    const { info, traceJobs, rules } = state;
    const nouns = NOUNS[info.kind];
    const kept =
      i > 0 && rules.length > 0 ? `, of which we kept ${rulesPhrase(rules, jobs.count)}` : "";
    return `the ${info.synthetic ? "synthetic " : ""}${nouns.whole} ${names[i]} (${counted(traceJobs, nouns.row)}${kept})`;
  });
  return [`We used ${listed.format(all)}.`];
}

function creditSentences(panel: Panel): string[] {
  const names = datasetNames(panel);
  const all = [panel.workspace, ...panel.others];
  // A header may give an e-mail address, which a paper would not.
  const credits = all.flatMap(({ info: { credit } }, i) => {
    const who = credit
      ?.replace(/,?\s*\(?\S+@[^\s,)]+\)?/g, "")
      .replace(/\s+/g, " ")
      .trim();
    return who ? `${who.replace(/\.$/, "")}${all.length > 1 ? ` (${names[i]})` : ""}` : [];
  });
  const unread = sum(
    all.flatMap(({ info }) => info.rows.leftOut),
    ({ count }) => count,
  );
  return [
    ...(unread > 0 ? [`In reading the files we left out ${counted(unread, "row")}.`] : []),
    ...(credits.length > 0 ? [`For the data we thank ${credits.join("; ")}.`] : []),
  ];
}

const conditionOf = (rules: Rule[]) => listed.format(rules.map(({ expression }) => expression));

const rulesPhrase = (rules: Rule[], jobs: number) =>
  `the ${counted(jobs, "job")} for which ${conditionOf(rules)}`;

/** The runs of each analysis, followed by their conventions. */
function runsSentences(panel: Panel): string[] {
  return [...group(runsBehind(panel), ({ analysis }) => analysis).values()].flatMap((runs) => {
    const byWorkload = group(
      runs,
      ({ rules, uses }) => describeRules(rules) + JSON.stringify(uses),
    );
    const sentences = [...byWorkload.values()].flatMap((some) => methodSentences(some, panel));
    return [...distinct(sentences), ...conventionsOf(runs.filter(({ uses }) => !uses))];
  });
}

function conventionsOf(runs: RunState[]): string[] {
  return distinct(runs.flatMap((run) => run.notes)).map((note) => {
    const labels = runs.filter((run) => run.notes.includes(note)).map(({ label }) => label);
    return labels.length === runs.length ? note : `For ${listed.format(labels)}: ${note}`;
  });
}

/** For runs of one analysis on the same jobs. */
function methodSentences(runs: RunState[], panel: Panel): string[] {
  const [{ analysis: id, parameters, rules, jobs, uses, inputs = [] }] = runs;
  const analysis = analysisById(id);
  const names = datasetNames(panel);
  const on = uses
    ? jobsPhrase(uses, names, panel.workspace)
    : rules.length > 0
      ? rulesPhrase(rules, jobs)
      : "the jobs";
  const all = runs.map((run) => run.parameters);
  const done = analysis.method?.(parameters, on, all) ?? `ran the analysis ${id} on ${on}`;
  const settings = runs.map((run) =>
    (uses && analysis.keeps === "latest"
      ? describeParameters(analysis, run.parameters, true)
      : parametersForMethods(analysis, run.parameters)
    )
      .filter((setting) => !analysis.says?.some((name) => setting.startsWith(`${name} = `)))
      .join(", "),
  );
  const haveSameSettings = distinct(settings).length === 1;
  const specific = runs.flatMap(({ label }, i) =>
    settings[i] && !haveSameSettings ? `The run ${label} has ${settings[i]}.` : [],
  );
  return [
    `We ${done}${haveSameSettings && settings[0] ? ` (${settings[0]})` : ""}.`,
    ...specific,
    ...(uses
      ? [
          ...rulesSentence([rules, ...inputs.map((input) => input.rules)], names),
          ...exclusionsOf(uses),
          ...uses.flatMap(({ remarks = [] }) => remarks),
        ]
      : []),
  ];
}

/** As in "28,467 jobs of KTH on 100 processors", or a list of such logs. */
function jobsPhrase(uses: LogUse[], names: string[], { info }: Workspace): string {
  const size = ({ jobs, machine }: LogUse, log = "") =>
    `${counted(jobs, "job")}${log}${machine ? ` on ${machine}` : ""}`;
  if (uses.length === 1)
    return size(uses[0], ` of ${info.synthetic ? "the synthetic log " : ""}${names[0]}`);
  return `the logs ${listed.format(uses.map((use, i) => `${names[i]} (${size(use)})`))}`;
}

function rulesSentence(byLog: Rule[][], names: string[]): string[] {
  const conditions = group(byLog.keys(), (log) => conditionOf(byLog[log]));
  return [...conditions].flatMap(([condition, logs]) => {
    const where =
      logs.length < byLog.length ? ` of ${listed.format(logs.map((log) => names[log]))}` : "";
    return condition ? `We kept only the jobs${where} for which ${condition}.` : [];
  });
}

function exclusionsOf(uses: LogUse[]): string[] {
  const excluded = uses.flatMap((use) => use.excluded);
  const [left, cut, standIns] = [
    sum(excluded, ({ count }) => count),
    sum(uses, (use) => use.cut),
    sum(uses, (use) => use.standIns),
  ];
  const reasons = either.format(distinct(excluded.map(({ reason }) => reason)));
  const some = (count: number) => (left > 0 ? formatNumber(count) : counted(count, "job"));
  const done = [
    left > 0 && `excluded ${counted(left, "job")} ${reasons.replace(/(?<=,| or) with no/g, " no")}`,
    cut > 0 && `cut ${some(cut)} to their request`,
    standIns > 0 && `gave ${some(standIns)} with no request their run time as one`,
  ].filter((each) => each !== false);
  const last = done.length > 1 ? `, and ${done.pop()}` : "";
  return done.length > 0
    ? [`${uses.length > 1 ? "In all we" : "We"} ${done.join(", ")}${last}.`]
    : [];
}

function viewSentences({ recipe, workspace, notes }: Panel): string[] {
  const isLive = analysisById(recipe.analysis).keeps === "live";
  const { clock } = workspace.jobs;
  const selection = listed.format(recipe.selection.map(({ expression }) => expression));
  const columns = [recipe, ...recipe.runs].flatMap(({ computed = [] }) => computed);
  return [
    ...distinct(
      columns.flatMap(({ name, expression, table }) =>
        table
          ? `The column ${name} is our own, joined to the jobs by id.`
          : `The column ${name} is ${expression}.`,
      ),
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
