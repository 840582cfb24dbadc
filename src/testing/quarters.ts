import { randomLcg } from "d3-random";

// Half a year of a Slurm cluster in Berlin, where the clocks went forward on 31 March 2024, and the
// two sacct exports that an administrator would make of it. It shares no code with the product.

export const ZONE = "Europe/Berlin";
export const CAPACITY = 512;
export const DEPARTMENTS = { ada: "Physics", bo: "Physics", cy: "Biology", "007": "Chemistry" };
/** The last has no department. */
const USERS = [...Object.keys(DEPARTMENTS), "eve"];

const [HOUR, DAY] = [3600, 86_400];
const at = (iso) => Date.parse(iso) / 1000;
const SPRING = at("2024-03-31T01:00:00Z");
export const Q1 = { from: at("2024-01-01T00:00:00+01:00"), to: at("2024-04-01T00:00:00+02:00") };
export const Q2 = { from: Q1.to, to: at("2024-07-01T00:00:00+02:00") };
const EXPORTED = [Q1.to + 9 * HOUR, Q2.to + 9 * HOUR];

/** Every attempt of every job, with its true times, whether or not an export sees its end. */
function generate() {
  const random = randomLcg(0.5);
  const below = (limit) => Math.floor(random() * limit);
  const oneOf = (choices) => choices[below(choices.length)];
  const attempts = [];
  const attempt = (job, submit, state) => {
    const eligible = submit + oneOf([0, 0, below(6 * HOUR)]);
    const start = eligible + oneOf([0, below(600), below(DAY)]);
    const end = start + 1 + oneOf([below(HOUR), below(DAY), below(6 * DAY)]);
    const cpuSeconds = below((end - start) * job.cpus);
    attempts.push({
      ...job,
      submit,
      eligible,
      start,
      end,
      state,
      cpuSeconds,
      rss: 1 + below(4000),
    });
    return end;
  };
  for (let id = 1, submit = Q1.from - 5 * DAY; submit < EXPORTED[1]; id++) {
    const user = oneOf(USERS);
    const job = {
      id,
      user,
      account: oneOf(["alpha", "beta", "gamma"]),
      cpus: 2 ** below(6),
      gpus: oneOf([0, 0, 0, 1, 4]),
    };
    const fate = oneOf(["COMPLETED", "COMPLETED", "COMPLETED", "FAILED", "TIMEOUT", "CANCELLED"]);
    if (fate === "CANCELLED") attempts.push({ ...job, submit, end: submit + 60, state: fate });
    else attempt(job, random() < 0.1 ? attempt(job, submit, "REQUEUED") : submit, fate);
    submit += 1 + below(2 * HOUR);
  }
  return attempts;
}

const ATTEMPTS = generate();

const local = (time) =>
  new Date((time + (time < SPRING ? 1 : 2) * HOUR) * 1000).toISOString().slice(0, 19);
const span = (seconds) =>
  `${Math.floor(seconds / DAY)}-${new Date(seconds * 1000).toISOString().slice(11, 19)}`;

/** As `sacct -P --duplicates -S from` prints it at the moment `now`. */
function exported(from, now) {
  const lines = ATTEMPTS.filter(({ submit, end }) => submit < now && end >= from).flatMap((job) => {
    const { id, user, account, submit, eligible, start, end, cpus, gpus } = job;
    const [hasStarted, hasEnded] = [start <= now, end <= now];
    const state = hasEnded ? job.state : hasStarted ? "RUNNING" : "PENDING";
    const shared = [
      state,
      local(submit),
      eligible <= now ? local(eligible) : "Unknown",
      hasStarted ? local(start) : "None",
      hasEnded ? local(end) : "Unknown",
      span(hasStarted ? Math.min(end, now) - start : 0),
      cpus,
      hasStarted ? `cpu=${cpus},${gpus ? `gres/gpu=${gpus},` : ""}node=1` : "",
      span(hasStarted && hasEnded ? job.cpuSeconds : 0),
    ];
    const step = [`${id}.batch`, "", account, ...shared, "", hasEnded ? `${job.rss}M` : ""];
    return [[id, user, account, ...shared, "4000M", ""], ...(hasStarted ? [step] : [])];
  });
  const head =
    "JobID|User|Account|State|Submit|Eligible|Start|End|Elapsed|NCPUS|AllocTRES|TotalCPU|ReqMem|MaxRSS";
  return `${[head, ...lines.map((cells) => cells.join("|"))].join("\n")}\n`;
}

export const EXPORTS = {
  "q1.txt": exported(Q1.from, EXPORTED[0]),
  "q2.txt": exported(Q2.from, EXPORTED[1]),
};

/** What really happened in a quarter, as far as the second export can know it. */
export function truth({ from, to }, keeps = () => true) {
  const now = EXPORTED[1];
  const all = ATTEMPTS.filter(keeps);
  const within = (time) => time >= from && time < to;
  const hours = ({ start, end }) => Math.max(0, Math.min(end, to) - Math.max(start, from)) / HOUR;
  const total = (jobs, amount) => jobs.reduce((sum, job) => sum + amount(job), 0);
  const ran = all.filter(({ start }) => start !== undefined);
  const ended = ran.filter(({ end }) => end <= now);
  const started = ran.filter(({ start }) => within(start));
  const submitted = all.filter(({ submit }) => within(submit));
  const decided = submitted.filter(({ end }) => end <= now);
  const median = (values) => {
    const sorted = values.toSorted((a, b) => a - b);
    return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  };
  return {
    jobs: submitted.length,
    jobsStarted: started.length,
    coreHours: total(ran, (job) => hours(job) * job.cpus),
    gpuHours: total(ran, (job) => hours(job) * job.gpus),
    medianWait: median(started.map(({ start, submit }) => start - submit)),
    meanWait: total(started, ({ start, submit }) => start - submit) / started.length,
    medianEligibleWait: median(started.map(({ start, eligible }) => start - eligible)),
    meanEligibleWait: total(started, ({ start, eligible }) => start - eligible) / started.length,
    completedShare: decided.filter(({ state }) => state === "COMPLETED").length / decided.length,
    cpuEfficiency:
      total(ended, (job) => (hours(job) * job.cpuSeconds) / (job.end - job.start)) /
      total(ended, (job) => hours(job) * job.cpus),
    memoryEfficiency:
      total(ended, (job) => hours(job) * job.rss) / total(ended, (job) => hours(job) * 4000),
  };
}
