import { groups, pairs, sort } from "d3-array";
import { DAY, HOUR } from "../../math/calendar";
import { formatNumber, listed } from "../../trace/format";
import { type Effect, effectSentence, sizeOf } from "./effects";
import type { Finding } from "./findings";
import { KINDS, type Kind } from "./kinds";

export interface Anomaly extends Finding {
  effect: Effect;
  /** What happened, and its effect. */
  sentence: string;
  /** For a finding that another stands for, the rank of that one. */
  partOf?: number;
}

/** The view opens on at most this many events, which each change a figure by this much. */
const MOST_MAIN = 5;
const LEAST_EFFECT = 0.02;
/** These tend to cause the others, so they stand for an event unless another has twice the effect. */
const CAUSES: Kind[] = ["flurry", "outage"];
/** These can go on for months, and so hold jobs of events that have nothing to do with them. */
const LASTING: Kind[] = ["shift", "rise"];

/** One finding for each event, the greatest effect first, and then the events' other findings. */
export function rankAsEvents(
  findings: Finding[],
  effectOf: (finding: Finding) => Effect,
  jobCount: number,
): Anomaly[] {
  const all = findings.map((finding): Anomaly => {
    const { kind, what, rows } = finding;
    const effect = effectOf(finding);
    const sentence =
      kind === "gap" ? `${what}.` : `${what}. ${effectSentence(effect, rows.length)}`;
    return { ...finding, effect, sentence };
  });
  const byEffect = (a: Anomaly, b: Anomaly) =>
    sizeOf(b.effect) - sizeOf(a.effect) || b.strength - a.strength;
  const claim = ({ kind, effect }: Anomaly) => sizeOf(effect) * (CAUSES.includes(kind) ? 2 : 1);

  const linked = linksByTime(all);
  const undone = shiftsUndone(all);
  const leads = new Set<Anomaly>();
  const leadOf = new Map<Anomaly, Anomaly>();
  const holders: Anomaly[][] = new Array(jobCount);
  for (const each of all.sort((a, b) => claim(b) - claim(a) || byEffect(a, b))) {
    if (undone.has(each)) continue;
    const rows = each.kind === "gap" ? [] : each.rows;
    const shared = new Map<Anomaly, number>();
    for (const row of rows)
      for (const lead of holders[row] ?? []) shared.set(lead, (shared.get(lead) ?? 0) + 1);
    const lead =
      [...shared].find(([other, count]) => haveSameJobs(each, other, count))?.[0] ??
      linked.get(each)?.find((other) => leads.has(other));
    if (lead) leadOf.set(each, lead);
    else {
      leads.add(each);
      const alone = [each];
      for (const row of rows) holders[row] = holders[row]?.concat(each) ?? alone;
    }
  }
  for (const [undoing, shift] of undone) leadOf.set(undoing, leadOf.get(shift) ?? shift);
  const ranks = new Map([...leads].sort(byEffect).map((lead, i) => [lead, i + 1]));
  for (const [lead, parts] of groups(leadOf.keys(), (part) => leadOf.get(part) as Anomaly)) {
    lead.sentence += ` The same event also shows as ${namesOf(parts, lead.kind)}.`;
    for (const part of parts) {
      part.partOf = ranks.get(lead);
      part.sentence += ` It is part of the event ranked ${part.partOf}.`;
    }
  }
  return [...ranks.keys(), ...[...leadOf.keys()].sort(byEffect)];
}

/** As in "a burst of failures and 2 more shifts". */
function namesOf(parts: Finding[], leadKind: Kind): string {
  const names = groups(parts, ({ kind }) => kind).map(([kind, { length }]) => {
    const { noun, plural } = KINDS[kind];
    if (length > 1) return `${formatNumber(length)} ${kind === leadKind ? "more " : ""}${plural}`;
    return `${kind === leadKind ? "another" : noun.startsWith("o") ? "an" : "a"} ${noun}`;
  });
  return listed.format(names);
}

function haveSameJobs(a: Finding, b: Finding, shared: number): boolean {
  const [smaller, larger] = sort([a, b], ({ rows }) => rows.length);
  if (2 * shared >= larger.rows.length) return true;
  const isContained = 2 * shared >= smaller.rows.length;
  return isContained && (!LASTING.includes(larger.kind) || Math.abs(a.from - b.from) <= DAY);
}

/** Findings of one event that need share no job. */
function linksByTime(all: Anomaly[]): Map<Anomaly, Anomaly[]> {
  const links = new Map<Anomaly, Anomaly[]>();
  function link(a: Anomaly, b: Anomaly) {
    links.set(a, [b].concat(links.get(a) ?? [])).set(b, [a].concat(links.get(b) ?? []));
  }
  const ofKinds = (...kinds: Kind[]) => all.filter(({ kind }) => kinds.includes(kind));

  // A class's shifts of one day.
  for (const [, shifts] of groups(ofKinds("shift"), ({ code }) => code)) {
    for (const [, ofDay] of groups(shifts, ({ from }) => Math.floor(from / DAY)))
      for (const shift of ofDay) links.set(shift, ofDay);
  }
  // An outage, the jobs that it killed and the silence during it.
  const others = ofKinds("gap", "failures");
  for (const outage of ofKinds("outage"))
    for (const other of others)
      if (other.from <= outage.to && other.to >= outage.from - HOUR) link(outage, other);
  return links;
}

/** For each shift that is only a return to the earlier level, the shift that it undoes. */
function shiftsUndone(all: Anomaly[]): Map<Anomaly, Anomaly> {
  const undone = new Map<Anomaly, Anomaly>();
  const shifts = all.filter(({ kind }) => kind === "shift");
  for (const [, ofClass] of groups(shifts, ({ code }) => code)) {
    for (const [a, b] of pairs(sort(ofClass, ({ rows, newLevel = rows }) => newLevel[0]))) {
      const net = Number(b.facts.medianAfter) / Number(a.facts.medianBefore);
      const isNext = b.facts.medianBefore === a.facts.medianAfter;
      const isReturn = net > 0.5 && net < 2;
      if (isNext && isReturn && !undone.has(a)) undone.set(b, a);
    }
  }
  return undone;
}

/** The few events that matter, among some findings in order of rank. */
export function mainEvents<Ranked extends Anomaly & { rank: number }>(some: Ranked[]): Ranked[] {
  const ranks = new Set(some.map(({ rank }) => rank));
  return some
    .filter(
      ({ effect, partOf = 0 }) => Math.abs(effect.change) >= LEAST_EFFECT && !ranks.has(partOf),
    )
    .slice(0, MOST_MAIN);
}

export const mainHint = (count: number) =>
  count > 0
    ? "The events that change the headline figures most, if their jobs are excluded"
    : `No anomaly changes a headline figure by ${100 * LEAST_EFFECT}%`;
