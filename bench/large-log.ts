import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "d3-array";
import { randomExponential, randomLogNormal } from "d3-random";
import { DAY, HOUR, WEEK } from "../src/math/calendar";
import { drawIndex, runningSum, seededRandom } from "../src/math/random";
import { scratch } from "./logs";

const USERS = 2000;
const SPAN = 3 * 365 * DAY;
const LIMITS = [0.5, 1, 2, 4, 8, 12, 24, 48, 72].map((hours) => hours * HOUR);
const ROWS_A_WRITE = 50_000;
export const HEADER = [
  "Synthetic: Generated for the benchmark. No real machine ran these jobs.",
  "UnixStartTime: 1672617600",
  "TimeZoneString: Europe/Paris",
  "MaxProcs: 1000000",
];

const busyness = (time) =>
  (0.3 + Math.exp(-((((time % DAY) / HOUR - 14) / 4.5) ** 2))) * (time % WEEK < 5 * DAY ? 1 : 0.4);

/** Three years of a large machine: bursts, daily cycles, heavy tails, and 16 of SWF's 18 fields. */
function* rows(count) {
  const random = seededRandom(1);
  const [logNormal, gap] = [randomLogNormal.source(random), randomExponential.source(random)(1)];
  const [usualRuntime, usualWait, scatter] = [
    logNormal(6.5, 2),
    logNormal(6, 2.4),
    logNormal(0, 0.8),
  ];
  const below = (most, skew) => Math.floor(random() ** skew * most);
  const drawHabit = () => ({
    runtime: usualRuntime(),
    width: 2 ** below(11, 2.5),
    memory: 2 ** (18 + below(5, 1)),
    executable: 1 + below(5000, 2),
    queue: 1 + below(8, 2),
  });
  const habits = range(USERS).map(drawHabit);
  const activity = runningSum(Float64Array.from(range(USERS), (rank) => 1 / (rank + 5)));
  let [now, user, wait] = [0, 0, 0];
  for (let id = 1; id <= count; id++) {
    if (random() < 0.3) {
      user = drawIndex(activity, random);
      wait = random() < 0.25 ? 0 : usualWait();
      if (random() < 0.05) habits[user] = drawHabit();
    }
    now += (gap() * SPAN) / count / (2 * busyness(now));
    const { width, memory, executable, queue, ...habit } = habits[user];
    const limit = LIMITS.find((seconds) => seconds > 3 * habit.runtime) ?? LIMITS.at(-1);
    const runtime = Math.min(limit, Math.floor(habit.runtime * scatter()));
    const status = runtime === limit || random() < 0.1 ? 0 : random() < 0.05 ? 5 : 1;
    const times = `${id} ${Math.floor(now)} ${Math.floor(wait * scatter())} ${runtime}`;
    const use = `${width} ${below(runtime, 0.2)} ${below(memory, 2)}`;
    const who = `${user + 1} ${1 + (user % 150)} ${executable} ${queue} ${1 + (queue % 3)}`;
    yield `${times} ${use} ${width} ${limit} ${memory} ${status} ${who} -1 -1\n`;
  }
}

/** Writes the log unless it is there, and gives its path. */
export function largeLog(count) {
  const path = join(scratch, `large-${count}.swf`);
  if (existsSync(path)) return path;
  writeFileSync(path, HEADER.map((fact) => `; ${fact}\n`).join(""));
  const pending = [];
  for (const row of rows(count)) {
    if (pending.push(row) === ROWS_A_WRITE) appendFileSync(path, pending.splice(0).join(""));
  }
  appendFileSync(path, pending.join(""));
  return path;
}
