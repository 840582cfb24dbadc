import { range } from "d3-array";
import {
  ASKED,
  adviceText,
  describeSimilar,
  WASTED,
  writeRequest,
} from "../../engines/resources/advice";
import {
  canShow,
  PATTERNS,
  patternCodes,
  selectPattern,
  WASTE_UNITS,
  wastedHours,
} from "../../engines/resources/patterns";
import {
  MIN_SIMILAR,
  REQUEST_FIELDS,
  type Suggestion,
  similarFields,
  suggestionsFor,
} from "../../engines/resources/requests";
import { columnsOf, type Table, type TableColumn } from "../../figures/table";
import { cached } from "../../math/cache";
import type { Numbers } from "../../math/numbers";
import { sumsBy, tallyOf } from "../../query/aggregates";
import { eachBlock, type RowSet } from "../../query/row-set";
import { ownerField } from "../../trace/alike";
import { cellAt } from "../../trace/columns";
import { hasStates, idleHoursOf, MEASURED_RESOURCES, meterOf } from "../../trace/efficiency";
import { allOf, equals } from "../../trace/expression/compose";
import { capitalised, counted, formatNumber, inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { RESOURCES } from "../../trace/resources";
import { VALUES } from "./declaration";
import { basisOf } from "./findings";
import {
  DEATH,
  MEASURES,
  mainPattern,
  patternsByClass,
  type Scope,
  usageByClass,
} from "./measures";

const WORST_JOBS = 50;
const TIP = "Click one to select its jobs";

/** The clauses that a click on a pattern, a piece of advice and a job replace. */
export const SOURCES = { pattern: "pattern", advice: "advice", job: "job" };

const valueColumn = (key: keyof typeof VALUES): TableColumn => ({ key, ...VALUES[key] });
const shownFirst = <Of>(all: readonly Of[], shown: Of) => [...new Set([shown, ...all])];

/** Worst in the shown resource first. */
export function wasteTable(scope: Scope, rows?: RowSet, most = Infinity): Table {
  const { jobs, classes, measured, shown } = scope;
  const { texts } = classes;
  const usage = new Map(measured.map((of) => [of, usageByClass(scope, of, rows)]));
  const patterns = patternsByClass(scope, shown, "idle", rows);
  const byPattern = hasStates(jobs) ? patternsByClass(scope, "memory", "jobs", rows) : undefined;
  const deaths = (code: number) => byPattern?.(code)[DEATH] ?? 0;
  const ranks = shownFirst(measured, shown).flatMap((of) => [usage.get(of) ?? []]);
  const amount = ({ idle }: { idle: number }) => (Number.isNaN(idle) ? -1 : idle);
  const all = range(texts.length)
    .filter((code) => ranks.some((sums) => sums[code].jobs > 0) || deaths(code) > 0)
    .sort((a, b) => ranks.reduce((order, sums) => order || amount(sums[b]) - amount(sums[a]), 0));
  const order = all.slice(0, most);
  const columnsWith = (resources: typeof measured): TableColumn[] => [
    { key: "class", label: classes.label, unit: "text" },
    ...resources.map((of) => valueColumn(MEASURES[of].idle)),
    valueColumn(MEASURES[shown].share),
    { key: "jobs", label: "Jobs measured", unit: "count" },
    { key: "pattern", label: "Main pattern", unit: "text" },
    ...(hasStates(jobs) ? [valueColumn("outOfMemory")] : []),
  ];
  const cut = order.length < all.length ? `the worst ${counted(most, "class", "classes")}; ` : "";
  return {
    id: "waste",
    title: `Waste by ${inSentence(classes.label)}`,
    hint: capitalised(`${cut}ranked by the ${WASTE_UNITS[shown]} of ${basisOf(jobs, shown, rows)}`),
    tip: TIP,
    clock: jobs.clock,
    columns: columnsWith(most < Infinity ? shownFirst(measured, shown) : [...MEASURED_RESOURCES]),
    rows: order.map((code) => ({
      class: texts[code],
      ...Object.fromEntries(
        MEASURED_RESOURCES.map((of) => [MEASURES[of].idle, usage.get(of)?.[code].idle ?? NaN]),
      ),
      [MEASURES[shown].share]: ranks[0][code].share,
      jobs: ranks[0][code].jobs,
      pattern: mainPattern(patterns(code), ranks[0][code].idle)?.name ?? null,
      ...(hasStates(jobs) && { outOfMemory: deaths(code) }),
    })),
    sortable: true,
    picks: { source: classes.by, expressions: order.map(classes.pick) },
  };
}

export function patternsTable({ jobs, shown }: Scope, whole: Jobs, rows?: RowSet): Table {
  const found = shownFirst(WASTED, shown)
    .filter((of) => canShow(jobs, of))
    .flatMap((of) => {
      const codes = patternCodes(jobs, of, whole);
      const counts = tallyOf(rows, codes, PATTERNS.length);
      const present = range(PATTERNS.length).filter((code) => counts[code] > 0);
      const hours =
        present.length > 0
          ? sumsBy(rows, codes, PATTERNS.length, wastedHours(jobs, of, whole))
          : [];
      return present
        .map((code) => ({ ...PATTERNS[code], jobs: counts[code], hours: hours[code].sum }))
        .sort((a, b) => (b.hours || 0) - (a.hours || 0));
    });
  return {
    id: "patterns",
    title: "Patterns",
    hint: `Among the ${rows ? "selected" : "ended"} jobs; a job can have one pattern for each resource`,
    tip: TIP,
    clock: jobs.clock,
    columns: columnsOf({
      pattern: ["Pattern", "text"],
      jobs: ["Jobs", "count"],
      hours: ["Amount", "number"],
      unit: ["Of", "text"],
      remedy: ["Advice", "text"],
    }),
    rows: found.map(({ id, name, jobs, hours, of, remedy }) =>
      id === PATTERNS[DEATH].id
        ? { pattern: name, jobs, hours: NaN, unit: null, remedy }
        : { pattern: name, jobs, hours, unit: WASTE_UNITS[of], remedy: remedy || null },
    ),
    picks: {
      source: SOURCES.pattern,
      expressions: found.map((each) => selectPattern(each, whole)),
    },
  };
}

/** The rows with the most hours above zero, from the most. Ties keep their order. */
const worstOf = cached((rows: RowSet | undefined, hours: Numbers) => {
  const worst: number[] = [];
  eachBlock(rows, hours.length, (block) => {
    const least = hours[worst[WORST_JOBS - 1]] ?? 0;
    for (let i = 0; i < block.length; i++) if (hours[block[i]] > least) worst.push(block[i]);
    worst.sort((a, b) => hours[b] - hours[a]).splice(WORST_JOBS);
  });
  return worst;
});

export function worstJobsTable({ jobs, classes, shown }: Scope, rows?: RowSet): Table {
  const [idle, { shareOf }] = [idleHoursOf(jobs, shown), meterOf(jobs, shown)];
  const worst = worstOf(rows, idle);
  const [ids, names, patterns] = [jobs.find("id"), jobs.find("name"), patternCodes(jobs, shown)];
  const [{ size }, measure] = [RESOURCES[shown], MEASURES[shown]];
  const [runtime, sizes] = jobs.valuesOf("runtime", size);
  const idOf = (job: number) => cellAt(ids, job);
  return {
    id: "worst-jobs",
    title: "Worst jobs",
    hint: `By ${WASTE_UNITS[shown]}, of ${basisOf(jobs, shown, rows)}`,
    tip: "Click one to select it",
    clock: jobs.clock,
    columns: [
      { key: "id", label: "Job", unit: "identifier" },
      { key: "class", label: classes.label, unit: "text" },
      valueColumn(measure.idle),
      valueColumn(measure.share),
      ...(classes.by === size
        ? []
        : [{ key: size, label: jobs.label(size), unit: jobs.unit(size) }]),
      ...columnsOf({
        runtime: ["Run time", "duration"],
        pattern: ["Pattern", "text"],
        ...(jobs.has("name") && { name: ["Name", "text"] }),
      }),
    ],
    rows: worst.map((job) => ({
      id: idOf(job),
      class: classes.texts[classes.codes[job]],
      [measure.idle]: idle[job],
      [measure.share]: shareOf(job),
      [size]: sizes[job],
      runtime: runtime[job],
      pattern: PATTERNS[patterns[job]]?.name ?? null,
      ...(jobs.has("name") && { name: cellAt(names, job) }),
    })),
    sortable: true,
    picks: {
      source: SOURCES.job,
      expressions: worst.map((job) => (idOf(job) === null ? "" : equals("id", idOf(job) ?? ""))),
    },
  };
}

/** Advice to ask for more is about the jobs that died alone. */
const selectSimilar = (jobs: Jobs, { of, rows, died }: Suggestion) =>
  allOf([
    ...similarFields(jobs, of)
      .filter((field) => jobs.has(field))
      .map((field) => {
        const value = cellAt(jobs.find(field), rows[0]);
        return value === null ? `!known(${field})` : equals(field, value);
      }),
    ...(died > 0 ? [selectPattern(PATTERNS[DEATH], jobs)] : []),
  ]);

/** A selection chooses which advice is listed. It would bias the amounts, so they rest on all jobs. */
export function adviceTable(
  { jobs, shown }: Scope,
  whole: Jobs,
  rows?: RowSet,
  mostOfEach = Infinity,
): Table {
  const listed = shownFirst(ASKED, shown)
    .flatMap((of) =>
      suggestionsFor(jobs, whole, of)
        .filter((each) => !rows || each.rows.some((job) => rows.has(job)))
        .slice(0, mostOfEach),
    )
    .sort((a, b) => +(b.died >= MIN_SIMILAR) - +(a.died >= MIN_SIMILAR));
  const owners = jobs.texts(ownerField(jobs));
  const columns = columnsOf({
    ...(jobs.has(ownerField(jobs)) && { owner: [owners.label, "text"] }),
    change: ["Ask for", "text"],
    jobs: ["Jobs", "count"],
    tooSmall: ["Too small for", "count"],
    checked: ["Of", "count"],
    gain: ["Why", "text"],
    similar: ["Which jobs", "text"],
  });
  const forScripts = columnsOf({
    field: ["Field", "text"],
    asked: ["Asked for", "number"],
    suggested: ["Suggested", "number"],
    advice: ["Advice", "text"],
  });
  return {
    id: "advice",
    title: "Requests that would have served",
    hint: `Each from all of one owner's similar jobs, if ${MIN_SIMILAR} or more show their need`,
    tip: TIP,
    clock: jobs.clock,
    columns: mostOfEach < Infinity ? columns : [...columns, ...forScripts],
    rows: listed.map((each) => {
      const { of, rows, asked, suggested, died, freed } = each;
      const isKnown = !Number.isNaN(suggested);
      const before = writeRequest(jobs, of, asked);
      return {
        owner: cellAt(owners, rows[0]),
        jobs: died || rows.length,
        change: isKnown
          ? `${writeRequest(jobs, of, suggested)}, not ${before}`
          : `more than ${before}`,
        tooSmall: isKnown ? each.tooSmall : NaN,
        checked: isKnown ? each.checked : NaN,
        gain:
          died > 0
            ? `died out of memory, of ${counted(rows.length, "such job")}`
            : of === "time"
              ? "a shorter time limit starts sooner"
              : `frees ${formatNumber(freed)} ${inSentence(RESOURCES[of].hoursLabel)}`,
        similar: describeSimilar(jobs, each),
        field: REQUEST_FIELDS[of],
        asked,
        suggested,
        advice: adviceText(jobs, each),
      };
    }),
    picks: { source: SOURCES.advice, expressions: listed.map((each) => selectSimilar(jobs, each)) },
  };
}
