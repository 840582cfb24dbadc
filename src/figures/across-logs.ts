import { groups, mean } from "d3-array";
import type { Clock } from "../math/calendar";
import { meanInterval, pairedDifference } from "../math/intervals";
import type { Cell, Measure } from "../trace/columns";
import { capitalised, counted, formatValue, inSentence, listed } from "../trace/format";
import { bandAxis, linearAxis } from "./charts/axes";
import type { Figure, Layer } from "./figure";
import { columnsOf, type Table, type TableColumn } from "./table";

/** Some methods' scores on one log. The samples of any two methods pair up. */
export interface LogScores {
  log: string;
  /** In a sweep: the value, and what the rows of all logs at this step of it are called. */
  value?: number;
  step?: Cell;
  /** For each method. A sample that is still to come is NaN. */
  samples: number[][];
}

/** Several policies or predictors, scored by one measure on several logs. */
export interface Comparison {
  kind: "policy" | "predictor";
  methods: { name: string; colour: number }[];
  /** An index into `methods`. */
  baseline: number;
  measure: Measure;
  /** 1 if higher is better, and −1 if lower is. */
  sign: number;
  /** What a sample is, to follow "over", as in "10 shaken workloads". */
  sampled: string;
  varied?: Measure;
  scores: LogScores[];
  clock: Clock;
}

const GEOMETRIC_MEAN = "Geometric mean";

export const meanOf = (samples: number[]) => mean(samples) ?? NaN;

/** 1 if the first is better and the interval of the paired differences excludes zero, −1 if it is worse. */
export function outcomeOf(samples: number[], against: number[], sign: number): number {
  const { low, high } = pairedDifference(samples, against);
  return low > 0 ? sign : high < 0 ? -sign : 0;
}

/** The method that is told apart from every other as the best, or −1. */
const bestIn = ({ samples }: LogScores, sign: number) =>
  samples.length < 2
    ? -1
    : samples.findIndex((own) =>
        samples.every((other) => other === own || outcomeOf(own, other, sign) > 0),
      );

function ratioIn({ samples }: LogScores, method: number, baseline: number): number {
  const [own, base] = [method, baseline].map((each) => meanOf(samples[each]));
  return own === base ? 1 : own / base;
}

/** Of a method's ratios to the baseline. NaN if any of them is zero or has no finite value. */
export function geometricMean(scores: LogScores[], method: number, baseline: number): number {
  const logs = scores.map((each) => Math.log(ratioIn(each, method, baseline)));
  return logs.every(Number.isFinite) ? Math.exp(meanOf(logs)) : NaN;
}

export const byStep = ({ scores }: Comparison) => groups(scores, ({ step }) => step ?? null);

const variedColumn = ({ varied }: Comparison) => (varied ? [{ key: "value", ...varied }] : []);

/** A row for each log and method, for scripts. */
export function byLogTable(comparison: Comparison, id = "byLog"): Table {
  const { kind, methods, baseline, measure, sign, scores, clock } = comparison;
  return {
    id,
    title: `${measure.label}, with intervals`,
    clock,
    sortable: true,
    columns: [
      ...columnsOf({ log: ["Log", "text"], [kind]: [capitalised(kind), "text"] }),
      ...variedColumn(comparison),
      ...columnsOf({
        mean: ["Mean", measure.unit],
        low: ["95% interval, from", measure.unit],
        high: ["To", measure.unit],
        ratio: [`Against ${methods[baseline].name}`, "ratio"],
        best: ["Best, and told apart", "flag"],
      }),
    ],
    rows: scores.flatMap((each) => {
      const best = bestIn(each, sign);
      return methods.map(({ name }, i) => ({
        log: each.log,
        [kind]: name,
        ...(each.value !== undefined && { value: each.value }),
        ...meanInterval(each.samples[i]),
        ratio: ratioIn(each, i, baseline),
        best: Number(best === i),
      }));
    }),
    colours: scores.flatMap(() => methods.map(({ colour }) => colour)),
  };
}

/** The table that a paper prints: logs by methods, and the geometric mean against the baseline. */
export function paperTable(comparison: Comparison, id = "across-logs"): Table {
  const { kind, methods, baseline, measure, sign, sampled, clock } = comparison;
  const columns = methods.map(
    ({ name }): Required<TableColumn> => ({
      key: `${name} mean`,
      margin: `${name} margin`,
      label: name,
      unit: measure.unit,
    }),
  );
  const lines = byStep(comparison).flatMap(([step, scores]) => [
    ...scores.map((each) => {
      const cells = columns.flatMap(({ key, margin }, i) => {
        const { mean, high } = meanInterval(each.samples[i]);
        return [
          [key, mean],
          [margin, high - mean],
        ];
      });
      const row = { log: each.log, value: each.value ?? null, ...Object.fromEntries(cells) };
      return { row, style: { unit: measure.unit, bold: columns[bestIn(each, sign)]?.key } };
    }),
    {
      row: {
        log: GEOMETRIC_MEAN,
        value: step,
        ...Object.fromEntries(
          columns.map(({ key }, i) => [key, geometricMean(scores, i, baseline)]),
        ),
      },
      style: { unit: "ratio" as const, isSummary: true },
    },
  ]);
  const first = [...columnsOf({ log: ["Log", "text"] }), ...variedColumn(comparison)];
  return {
    id,
    title: `${measure.label} by log and ${kind}`,
    hint: `Means over ${sampled}, with 95% intervals; ${sign > 0 ? "higher" : "lower"} is better. The best is in bold where paired differences tell it apart from all others. The geometric mean is of the ratios to ${methods[baseline].name}`,
    clock,
    columns: [...first, ...columns],
    rows: lines.map(({ row: { value, ...row } }) => (comparison.varied ? { ...row, value } : row)),
    rowStyles: lines.map(({ style }) => style),
    valueKeys: columns.map(({ key }) => key),
  };
}

/** Each method's ratio to the baseline, log by log. */
export function ratioFigure(comparison: Comparison, id = "ratios"): Figure {
  const { methods, baseline, measure, sign, scores, clock } = comparison;
  const base = methods[baseline].name;
  const bands = [...scores.map(({ log }) => log), GEOMETRIC_MEAN];
  const bars = methods.flatMap(({ name, colour }, i) => {
    const ratios = [
      ...scores.map((each) => ratioIn(each, i, baseline)),
      geometricMean(scores, i, baseline),
    ];
    const marks = ratios
      .map((value, row) => ({ from: row, to: row + 1, value, note: [bands[row]] }))
      .filter(({ value }) => Number.isFinite(value));
    const layer = { kind: "bars", along: "y", beside: true, name, colour, marks } satisfies Layer;
    return i === baseline ? [] : layer;
  });
  const values = bars.flatMap(({ marks }) => marks.map(({ value }) => value));
  return {
    id,
    source: id,
    title: `${measure.label} against ${base}`,
    hint: `Ratio of the means on each log; ${sign > 0 ? "above" : "below"} 1 is better than ${base}`,
    clock,
    x: linearAxis(`Ratio to ${base}`, "ratio", [...values, 1.05]),
    y: bandAxis("Log", bands, "down"),
    layers: [...bars, { kind: "markers", name: base, colour: "ink", marks: [{ x: 1 }] }],
    legend: true,
    titledAxes: true,
    missing: values.length > 0 ? undefined : "This needs two methods to compare.",
  };
}

/** As in "mine is better than easy in mean wait on 4 of 5 logs, and worse on CTC", and the geometric mean. */
export function describeAcrossLogs(
  comparison: Comparison,
  method: number,
  worsened: string[],
): string[] {
  const { methods, baseline, measure, sign, scores, clock } = comparison;
  const [name, base] = [method, baseline].map((i) => methods[i].name);
  const where = (outcome: number) =>
    scores
      .filter(({ samples }) => outcomeOf(samples[method], samples[baseline], sign) === outcome)
      .map(({ log }) => log);
  const [better, worse, open] = [1, -1, 0].map(where);
  const count = (logs: string[]) =>
    logs.length === scores.length
      ? logs.length > 2
        ? `all ${logs.length} logs`
        : "both logs"
      : listed.format(logs);
  const metric = inSentence(measure.label);
  const told = [
    ...(better.length > 0 ? [["better", count(better)]] : []),
    ...(worse.length > 0 ? [["worse", count(worse)]] : []),
  ].map(([word, logs], i) => `${word}${i === 0 ? ` than ${base} in ${metric}` : ""} on ${logs}`);
  const ratio = geometricMean(scores, method, baseline);
  const verdict =
    told.length > 0
      ? `${name} is ${told.join(", and ")}`
      : `${name} and ${base} cannot be told apart in ${metric} on any of the ${counted(scores.length, "log")}`;
  return [
    withWorse(verdict, worse.length > 0 ? -1 : Math.sign(better.length), name, worsened),
    ...(told.length > 0 && open.length > 0
      ? [`On ${listed.format(open)} they cannot be told apart.`]
      : []),
    Number.isNaN(ratio)
      ? "There is no geometric mean, since a log has no value yet, or one of zero."
      : `By the geometric mean over the logs, its ${metric} is ${formatValue(ratio, "ratio", clock)} that of ${base}.`,
  ];
}

/** A smaller change is named only if it is told apart from chance, and one under `TRIFLE` never. */
const [NOTABLE, TRIFLE] = [0.1, 0.01];

/**
 * What a method makes worse than the baseline does, by other measures than the one compared. Each
 * is a phrase such as "longest wait (+40%)".
 */
export function whatGotWorse(
  others: Pick<Comparison, "measure" | "sign" | "scores">[],
  method: number,
  { baseline, clock }: Pick<Comparison, "baseline" | "clock">,
): string[] {
  const found = others.flatMap(({ measure, sign, scores }) => {
    const places = scores.flatMap(({ log, samples }) => {
      const [own, base] = [samples[method], samples[baseline]];
      const change = meanOf(own) / meanOf(base) - 1;
      const isSure = outcomeOf(own, base, sign) < 0;
      if (!(-sign * change >= (isSure ? TRIFLE : NOTABLE))) return [];
      const amount = Number.isFinite(change)
        ? `${change > 0 ? "+" : "−"}${Math.round(100 * Math.abs(change)).toLocaleString("en-US")}%`
        : `from 0 to ${formatValue(meanOf(own), measure.unit, clock)}`;
      const doubt = isSure || own.length < 2 ? "" : ", perhaps by chance";
      return {
        size: Math.abs(change),
        text: `${scores.length > 1 ? `${log} ` : ""}${amount}${doubt}`,
      };
    });
    const size = Math.max(...places.map((each) => each.size));
    const text = `${inSentence(measure.label)} (${places.map((each) => each.text).join("; ")})`;
    return places.length > 0 ? { size, text } : [];
  });
  return found.sort((a, b) => b.size - a.size).map(({ text }) => text);
}

/**
 * A verdict as a sentence, which also names what else got worse. `outcome` is 1 if the method was
 * only better, −1 if it was ever worse, and 0 if it was not told apart.
 */
export function withWorse(verdict: string, outcome: number, name: string, worse: string[]): string {
  const link = outcome < 0 ? "and it is also" : outcome > 0 ? "but it is" : `but ${name} is`;
  return `${verdict}${worse.length > 0 ? `, ${link} worse in ${listed.format(worse)}` : ""}.`;
}
