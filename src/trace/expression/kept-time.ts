import { pairs, range } from "d3-array";
import { calendarOf, HOUR } from "../../math/calendar";
import { clipped, hullOf, lengthOf, type Stretch } from "../../math/stretches";
import { numberColumn } from "../columns";
import { Jobs } from "../jobs";
import { parseFor, partAsNumbers } from "./evaluate";
import { momentsIn } from "./moments";
import { chainOf, type Expression, fieldsIn } from "./parse";

const TIMES = ["submit", "start", "end", "eligible"];
const CYCLES = ["hour", "weekday"];
const MAX_PROBES = 200_000;

/** A condition on two time fields is excluded: it may test a duration, as `end - start > 1h` does. */
function isAboutTime(condition: Expression): boolean {
  const fields = [...new Set(fieldsIn(condition))];
  const others = fields.filter((field) => !CYCLES.includes(field));
  return fields.length > 0 && others.length <= 1 && others.every((field) => TIMES.includes(field));
}

/**
 * The part of the jobs' cover that these rules keep. Each condition on time alone is tested on a
 * zero-length job in every hour, and between the dates that the rules name.
 */
export function timeKept(rules: string[], jobs: Jobs): Stretch[] {
  const { cover, clock } = jobs;
  const conditions = rules
    .flatMap((rule) => chainOf(parseFor(rule, jobs), "&&"))
    .filter(isAboutTime);
  if (conditions.length === 0 || cover.length === 0) return cover;
  const hull = hullOf(cover);
  const step = HOUR * Math.ceil(lengthOf(hull) / HOUR / MAX_PROBES);
  const hourStart = hull.from - (calendarOf(clock).toWall(hull.from) % HOUR);
  const named = rules.flatMap((rule) => momentsIn(rule, (field) => TIMES.includes(field), clock));
  const inner = [...range(hourStart, hull.to, step), ...named].filter(
    (time) => time > hull.from && time < hull.to,
  );
  const parts = pairs([...new Set([hull.from, ...inner, hull.to])].sort((a, b) => a - b));

  const middles = numberColumn(
    "",
    "time",
    Float64Array.from(parts, ([from, to]) => (from + to) / 2),
  );
  const none = numberColumn("", "duration", new Float64Array(parts.length));
  const columns = { submit: middles, eligible: middles, wait: none, runtime: none };
  const probes = new Jobs({ count: parts.length, columns, clock, machineSize: null });
  const answers = conditions.map((condition) => partAsNumbers(condition, probes));
  const kept: Stretch[] = [];
  for (const [i, [from, to]] of parts.entries()) {
    if (!answers.every((answer) => answer[i])) continue;
    const last = kept.at(-1);
    if (last?.to === from) last.to = to;
    else kept.push({ from, to });
  }
  return cover.flatMap((stretch) => clipped(kept, stretch));
}
