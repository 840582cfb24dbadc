import { bisectRight, groups, max, min } from "d3-array";
import { calendarOf, MINUTE } from "../../../math/calendar";
import { gather, indicesWhere, sortOrder } from "../../../math/order";
import { spansOf } from "../../../math/spans";
import { hullOf } from "../../../math/stretches";
import { type ClusterRow, hostList } from "../../../trace/cluster/tables";
import { hostIndexOf } from "../../../trace/hosts";
import { jobIntervals } from "../../../trace/job-intervals";
import { coveredTime, type Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";
import { demandReader } from "../demands";
import { FreeResources } from "../nodes";
import type { Site } from "../site";

const SHORTEST: Seconds = 15 * MINUTE;
/** Within this time a scheduler makes use of what has become free. */
const REACTION: Seconds = 2 * MINUTE;

interface Gap {
  node: number;
  from: Seconds;
  to: Seconds;
  /** The latest time at which a job before it could have ended, by its limit. */
  promisedUntil: Seconds;
}

/** The stretches in which a node stood empty between two jobs, and the jobs that waited for room. */
function gapsAndWitnesses(log: Jobs, site: Site) {
  const { start, end } = jobIntervals(log);
  const [{ codes, texts }, users, limit] = [
    log.texts("hosts"),
    log.texts("user").codes,
    log.values("requestedTime"),
  ];
  const { names, starts, firsts, ends } = hostIndexOf(texts);
  const places = names.map((name) => site.nodesIn(name)[0]);
  const ran = indicesWhere(log.count, (row) => codes[row] >= 0 && end[row] >= start[row]);
  const endsByUser = new Map(
    groups(gather(ran, sortOrder(gather(end, ran))), (row) => users[row]).map(([user, rows]) => [
      user,
      rows.map((row) => end[row]),
    ]),
  );
  const [busyUntil, promised] = [0, 1].map(() => new Float64Array(names.length).fill(NaN));
  const gaps: Gap[] = [];
  const mayBeLimited = new Uint8Array(log.count);
  for (const row of gather(ran, sortOrder(gather(start, ran)))) {
    // A job that starts just as another of its user's ends may have waited for a limit.
    const own = endsByUser.get(users[row]) ?? [];
    mayBeLimited[row] = Number(start[row] - own[bisectRight(own, start[row]) - 1] < REACTION);
    for (let run = starts[codes[row]]; run < starts[codes[row] + 1]; run++)
      for (let host = firsts[run]; host < ends[run]; host++) {
        const [node, from, to] = [places[host], busyUntil[host], start[row]];
        if (node !== undefined && to - from >= SHORTEST)
          gaps.push({ node, from, to, promisedUntil: promised[host] });
        busyUntil[host] = Math.max(from || -Infinity, end[row]);
        promised[host] = Math.max(promised[host] || -Infinity, start[row] + limit[row] || end[row]);
      }
  }
  return { gaps, witnesses: ran.filter((row) => !mayBeLimited[row]) };
}

/**
 * Stretches in which a node stood empty, while jobs of two users or more waited that would have
 * fitted on it and ended in time.
 */
export function inferOutages(log: Jobs, site: Site): ClusterRow[] {
  const { gaps, witnesses } = gapsAndWitnesses(log, site);
  const [submit, eligible, limit] = log.valuesOf("submit", "eligible", "requestedTime");
  const [{ start }, users] = [jobIntervals(log), log.texts("user").codes];
  const [demandsOf, empty] = [demandReader(log, site), new FreeResources(site.nodes)];
  const since = (row: number) => Math.max(submit[row], eligible[row] || 0);
  const rows = witnesses.filter((row) => start[row] - since(row) > 2 * REACTION);
  const demands = Array.from(rows, (row) => demandsOf(row, {})[0]);
  const waits = spansOf(Float64Array.from(rows, since), gather(start, rows));
  const covered = hullOf(coveredTime(log));

  function isOutage({ node, from, to }: Gap): boolean {
    const waiting = new Set<number>();
    for (const i of from < covered.from ? [] : waits.within({ from, to })) {
      const [row, demand] = [rows[i], demands[i]];
      const chance = Math.max(from, since(row)) + REACTION;
      const couldHaveRun = start[row] > chance + REACTION && chance + limit[row] <= to;
      if (
        !couldHaveRun ||
        demand?.units !== 1 ||
        !demand.isAllowed[node] ||
        !empty.fits(node, demand.unit)
      )
        continue;
      if (waiting.add(users[row]).size > 1) return true;
    }
    return false;
  }

  // Nodes that come back together were out together. If no job's limit ran into that time, it was planned.
  const found = gaps.filter(isOutage).sort((a, b) => a.to - b.to);
  const together: Gap[][] = [];
  for (const gap of found) {
    const last = together.at(-1);
    if (last && gap.to - last[0].to < REACTION) last.push(gap);
    else together.push([gap]);
  }
  const calendar = calendarOf(log.clock);
  const rowOf = (some: Gap[], from: Seconds, Planned: string) => ({
    Nodes: hostList(some.map(({ node }) => site.nodes.names[node])),
    Start: calendar.write(from).replace(" ", "T"),
    End: calendar.write(min(some, ({ to }) => to) ?? from).replace(" ", "T"),
    Planned,
  });
  const outages = together.flatMap((some) => {
    const planned = some.filter(({ promisedUntil, to }) => promisedUntil < to - REACTION);
    const from = max(planned, (gap) => Math.max(gap.from, gap.promisedUntil)) ?? NaN;
    return [
      ...(planned.length > 0 ? [rowOf(planned, from, "yes")] : []),
      ...some.filter((gap) => !planned.includes(gap)).map((gap) => rowOf([gap], gap.from, "no")),
    ];
  });
  return outages.map((row, i) => ({ Name: `inferred${i + 1}`, ...row }));
}
