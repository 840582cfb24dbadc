import { mean, median } from "d3-array";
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

const EVENTS = ATTEMPTS.flatMap((job) =>
  (job.start ? ["submit", "start", "end"] : ["submit"]).map((kind) => ({
    time: job[kind],
    kind,
    job,
  })),
).sort((a, b) => a.time - b.time);

/**
 * What really happened in a quarter, as far as the second export can know it. Where the report cuts
 * each job to the period, this lives through the half year and reads the machine's meters every second.
 */
export function truth({ from, to }, keeps = () => true) {
  const meters = { cpus: 0, gpus: 0, endedCpus: 0, busyCpus: 0, rss: 0, endedJobs: 0 };
  const read = { ...meters };
  const [outcomes, waits, eligibleWaits] = [[], [], []];
  function switchJob(job, sign) {
    meters.cpus += sign * job.cpus;
    meters.gpus += sign * job.gpus;
    // Slurm knows what a job used only once it has ended.
    if (job.end > EXPORTED[1]) return;
    meters.endedJobs += sign;
    meters.endedCpus += sign * job.cpus;
    meters.busyCpus += (sign * job.cpuSeconds) / (job.end - job.start);
    meters.rss += sign * job.rss;
  }
  let now = EVENTS[0].time;
  for (const { time, kind, job } of EVENTS.filter(({ job }) => keeps(job)).concat({ time: to })) {
    for (; now < time && now < to; now++) {
      if (now < from) continue;
      read.cpus += meters.cpus;
      read.gpus += meters.gpus;
      read.endedJobs += meters.endedJobs;
      read.endedCpus += meters.endedCpus;
      read.busyCpus += meters.busyCpus;
      read.rss += meters.rss;
    }
    if (now === to) break;
    if (kind !== "submit") switchJob(job, kind === "start" ? 1 : -1);
    if (now < from) continue;
    if (kind === "submit") outcomes.push(job.end > EXPORTED[1] ? "OPEN" : job.state);
    if (kind === "start") {
      waits.push(now - job.submit);
      eligibleWaits.push(now - job.eligible);
    }
  }
  const count = (state) => outcomes.filter((each) => each === state).length;
  return {
    jobs: outcomes.length,
    jobsStarted: waits.length,
    coreHours: read.cpus / HOUR,
    gpuHours: read.gpus / HOUR,
    medianWait: median(waits),
    meanWait: mean(waits),
    medianEligibleWait: median(eligibleWaits),
    meanEligibleWait: mean(eligibleWaits),
    completedShare: count("COMPLETED") / (outcomes.length - count("OPEN")),
    cpuEfficiency: read.busyCpus / read.endedCpus,
    memoryEfficiency: read.rss / (4000 * read.endedJobs),
  };
}
