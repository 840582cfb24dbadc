import { greatest, group } from "d3-array";
import { type PatternFound, wasteOf } from "../../engines/resources/advice";
import { PATTERNS, patternCodes, wastedHours } from "../../engines/resources/patterns";
import type { Notice } from "../../figures/report";
import { columnsOf } from "../../figures/table";
import { membersOf } from "../../math/bins";
import type { RowSet } from "../../query/row-set";
import { ownerField } from "../../trace/alike";
import { cellAt } from "../../trace/columns";
import { capitalised, counted, inSentence } from "../../trace/format";
import { jobIntervals } from "../../trace/job-intervals";
import type { Jobs } from "../../trace/jobs";
import { datesOf } from "../../trace/period";
import { fieldClasses, namedClasses } from "./classes";
import { periodLabel } from "./notes";
import { type ReportScope, requireText } from "./scope";
import { narrowed, type Slice } from "./slice";
import { comparedMeasures } from "./summary";
import { hoursShown, measured, sumColumns, tableOf } from "./tables";
import { byField, usageOf } from "./usage";

// A notice is the report for one user or account. It leaves the administrator's hands, so it is made
// from that class's own rows alone: no shares of a total, and no names of rules, files or selections.

const MAX_ADVICE = 6;
const MINOR_MEASURES = /^(jobsStarted|users|.*[uU]tilisation|(mean|p95).*Wait|.*EligibleWait)$/;

/** One for each value of the field that has jobs in the period. */
export function* noticesOf(scope: ReportScope, selected: RowSet | undefined, field: string) {
  const { jobs, whole, period, before, sums, parameters, rules } = scope;
  requireText(whole, field, "to write notices by");
  jobs.require(field, "a notice");
  const slice = narrowed(selected, period.slice);
  const usageIn = (each: Slice) => usageOf(each, byField(each, field), sums);
  // A selection of dates in this period says nothing of the one before.
  const [now, then] = [usageIn(slice), before && !selected ? usageIn(before.slice) : undefined];
  const { codes, count } = byField(slice, field);
  const members = membersOf(codes, count);
  const tablesFor = detailsBy(scope, slice, field);
  const { end } = jobIntervals(jobs);
  const { label, texts } = jobs.texts(field);
  const { clock } = jobs;
  for (const [code, name] of texts.entries()) {
    if (members[code].length === 0) continue;
    const rows = members[code].map((place) => slice.rows[place]);
    const ended = rows.filter((job) => end[job] > slice.from && end[job] <= slice.to);
    const measures = comparedMeasures(scope, { now: now[code], before: then?.[code] }).filter(
      ({ measure, value }) =>
        !MINOR_MEASURES.test(measure) &&
        (value > 0 || (value === 0 && !/Hours|Memory$/.test(measure))),
    );
    const notice: Notice = {
      name,
      title: `${parameters.title ?? "Usage report"} for ${inSentence(label)} ${name}`,
      clock,
      period: capitalised(periodLabel(period)),
      dates: datesOf(period, clock) + (clock.origin === null ? "" : `, ${clock.zone} time`),
      before: then && before && periodLabel(before),
      measures,
      warnings: [
        jobs.synthetic && "These figures are from a synthetic trace.",
        period.coverage.share < 1 && "The log covers only a part of this period.",
        (selected || rules.length > 0 || whole.slice) &&
          "A filter is in force, so some jobs may be left out.",
        ...sums.map(
          ({ label, lacking }) =>
            now[code][lacking] > 0 &&
            `${label} is unknown for ${counted(now[code][lacking], "job")}, and leaves those out.`,
        ),
      ].filter((warning) => typeof warning === "string"),
      ...findingsIn(jobs.subset(ended), whole, field),
      tables: tablesFor(code),
    };
    yield notice;
  }
}

/** Gives a user's usage by partition, and any other class's by user. */
function detailsBy(scope: ReportScope, slice: Slice, field: string) {
  const { jobs, sums, resource } = scope;
  const detail = field === "user" ? "partition" : "user";
  if (!jobs.has(detail)) return () => [];
  const by = `${field}+${detail}`;
  const [{ parts }, { cellsOf }] = [fieldClasses(jobs, by), namedClasses(jobs, by)];
  const all = usageOf(slice, byField(slice, by), sums);
  const pairs = group(
    [...all.keys()].filter((pair) => all[pair].present > 0),
    (pair) => parts[pair][0],
  );
  return (code: number) => {
    const own = (pairs.get(code) ?? []).sort(
      (a, b) => all[b][resource.hours] - all[a][resource.hours],
    );
    const rows = own.map((pair) => ({ ...all[pair], name: cellsOf(pair)[1] }));
    const hours = hoursShown(scope).filter((key) => own.some((pair) => all[pair][key] > 0));
    const label = jobs.label(detail);
    const columns = [
      ...columnsOf({ name: [label, "text"] }),
      ...measured("jobs", ...hours),
      ...sumColumns(scope, rows),
      ...measured("cpuEfficiency", "memoryEfficiency", "gpuUse"),
    ];
    return [tableOf(scope, { id: "details", title: `By ${inSentence(label)}`, columns, rows })];
  };
}

function findingsIn(own: Jobs, whole: Jobs, field: string): Pick<Notice, "waste" | "advice"> {
  if (own.count === 0) return { waste: [], advice: [] };
  const { patterns, advice } = wasteOf(own, whole);
  const owner = ownerField(own);
  const whose = (job: number) => (owner === field ? "" : `${cellAt(own.find(owner), job)}: `);
  return {
    waste: patterns.map((found) =>
      [found.text, worstOf(own, whole, found), found.pattern.remedy].filter(Boolean).join(" "),
    ),
    advice: advice.slice(0, MAX_ADVICE).map(({ rows, text }) => whose(rows[0]) + text),
  };
}

function worstOf(own: Jobs, whole: Jobs, { pattern, jobs }: PatternFound): string {
  const [codes, hours] = [
    patternCodes(own, pattern.of, whole),
    wastedHours(own, pattern.of, whole),
  ];
  const code = PATTERNS.indexOf(pattern);
  const rows = [...codes.keys()].filter((job) => codes[job] === code);
  const id = cellAt(own.find("id"), greatest(rows, (job) => hours[job] || 0) ?? rows[0]);
  return id === null ? "" : `${jobs > 1 ? "For example, see" : "See"} job ${id}.`;
}
