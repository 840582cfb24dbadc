import { range, sort, sum } from "d3-array";
import { expect, test } from "vitest";
import { seededRandom } from "../../../math/random";
import { inFull } from "../../../testing/effort";
import { job, simulate } from "../../../testing/replays";
import { Profile } from "../profile";
import { replay } from "../simulator";
import { Backfiller } from "./backfilling";
import { conservative } from "./conservative";
import { ORDERS as NAMED_ORDERS } from "./formula";

// Each policy is held to a plain version, which keeps lists and goes through them job by job.

const SEEDS = range(1, inFull(200, 64));

/** Arrays of identical jobs among single ones, with many ties. Some times have fractions. */
function workloadOf(seed) {
  const random = seededRandom(seed);
  const upTo = (most) => 1 + Math.floor(random() * most);
  const [processors, longest] = [upTo(16), [3, 12, 60][seed % 3]];
  const unit = [1, 1, 1, 1 / 3][seed % 4];
  const overruns = seed % 5 === 0;
  const jobs = [];
  for (let [now, groups] = [0, 2 + upTo(12)]; groups > 0; groups--) {
    const [width, limit] = [upTo(upTo(processors)), upTo(longest)];
    const [usual, scatter, trickles] = [upTo(limit), random() ** 2, random() < 0.3];
    now += random() < 0.5 ? 0 : upTo(4 * longest);
    for (let tasks = random() < 0.4 ? 15 + upTo(60) : upTo(2); tasks > 0; tasks--) {
      if (trickles && random() < 0.4) now += upTo(2);
      const runtime = random() < scatter ? upTo(limit) : usual;
      const more = overruns && random() < 0.03 ? limit : 0;
      jobs.push({ submit: now * unit, width, limit, runtime: runtime + more });
    }
  }
  const columns = ["submit", "width", "limit", "runtime"].map((name) => [
    name,
    Float64Array.from(jobs, (job) => job[name]),
  ]);
  return {
    ...Object.fromEntries(columns),
    pools: [{ processors }],
    poolOf: new Int32Array(jobs.length),
    correction: "steps",
  };
}

/** The starts and reservations, and the order in which the jobs started. */
function outcomeOf(jobs, policy) {
  const started = [];
  const outcome = replay(jobs, (machine) => {
    machine.length.set(machine.limit);
    const planner = {
      forecast: (job) => ({ point: machine.limit[job] }),
      start: (job) => started.push(job),
      learn() {},
    };
    return policy(machine, { planner });
  });
  return { started, start: [...outcome.start], reservation: [...outcome.reservation] };
}

function plainConservative(machine, { planner }) {
  const { width, length } = machine;
  let [profile, changes] = [new Profile([-Infinity], [machine.processors]), 0];
  let waiting = [];
  const inTurn = (some) => some.toSorted((a, b) => a.time - b.time || a.changed - b.changed);
  function reserve(entry) {
    const time = profile.earliest(width[entry.job], length[entry.job]);
    profile.take(width[entry.job], time, time + length[entry.job]);
    return { job: entry.job, time, changed: time === entry.time ? entry.changed : changes++ };
  }
  return {
    learners: [planner],
    submitted(job) {
      profile.advanceTo(machine.now);
      waiting.push(reserve({ job }));
      machine.noteReservation(job, waiting.at(-1).time);
    },
    ended(job) {
      profile.advanceTo(machine.now);
      profile.take(-width[job], machine.now, machine.plannedEnd(job));
      waiting = waiting.map((entry) => {
        profile.take(-width[entry.job], entry.time, entry.time + length[entry.job]);
        return reserve(entry);
      });
    },
    extended() {
      profile = machine.profile();
      const remade = inTurn(waiting).map(({ job }) => reserve({ job }));
      waiting = sort(remade, ({ job }) => job);
    },
    wakesAt: () => Math.min(...waiting.map(({ time }) => time)),
    wake() {
      const due = waiting.filter(({ time }) => time <= machine.now);
      waiting = waiting.filter(({ time }) => time > machine.now);
      for (const { job } of inTurn(due)) machine.start(job);
    },
  };
}

test("conservative moves an array as it would move each of its jobs", () => {
  for (const seed of SEEDS) {
    const jobs = workloadOf(seed);
    expect(outcomeOf(jobs, conservative), `seed ${seed}`).toEqual(
      outcomeOf(jobs, plainConservative),
    );
  }
});

function plainEasy(machine, { order, backfill }) {
  const { width, length } = machine;
  const [waiting, running] = [new Set(), new Set()];
  const fits = (job) => width[job] <= machine.free;
  const sortedBy = ({ keyOf }) => sort(waiting, keyOf);
  function start(job) {
    machine.start(job);
    waiting.delete(job);
    running.add(job);
  }
  function pass() {
    const head = sortedBy(order).find((job) => !fits(job) || start(job));
    if (head === undefined) return;
    const freeAt = (time) =>
      machine.processors - sum(running, (job) => (machine.plannedEnd(job) > time ? width[job] : 0));
    const ends = sort([...running].map((job) => machine.plannedEnd(job)));
    const shadowTime = ends.find((time) => freeAt(time) >= width[head]);
    let extra = freeAt(shadowTime) - width[head];
    for (const job of sortedBy(backfill)) {
      const outlasts = machine.now + length[job] > shadowTime;
      if (!fits(job) || (outlasts && width[job] > extra)) continue;
      if (outlasts) extra -= width[job];
      start(job);
    }
  }
  return {
    pass(ended) {
      running.delete(ended);
      pass();
    },
    enqueue(job) {
      waiting.add(job);
      pass();
    },
  };
}

const ORDERS = [
  () => ({ keyOf: () => 0 }),
  ({ length }) => ({ keyOf: (job) => length[job] }),
  ({ width }) => ({ keyOf: (job) => ((job * 7) % 5) - width[job] }),
  (machine) => ({
    keyOf: (job) => (machine.submit[job] - machine.now) / machine.length[job],
    drifts: true,
    kindOf: () => "any",
  }),
];

test("EASY starts what a scan of the sorted queue would, in any order of queue and of backfilling", () => {
  for (const seed of SEEDS) {
    const [quick, plain] = [(...given) => new Backfiller(...given), plainEasy].map((make) => {
      const { started, start } = outcomeOf(workloadOf(seed), (machine, { planner }) => {
        const orders = ORDERS.map((orderOn) => orderOn(machine));
        const [order, backfill] = [seed >> 2, seed >> 4].map((each) => orders[each % 4]);
        const easy = make(machine, { order, backfill });
        return {
          learners: [planner],
          ended: (job) => easy.pass(job),
          submitted: (job) => easy.enqueue(job),
        };
      });
      return { started, start };
    });
    expect(quick, `seed ${seed}`).toEqual(plain);
  }
});

test.each([
  ["wfp3", {}],
  ["unicep", { patience: 0.3 }],
  ["fair-share", { ageing: 40 }],
  ["usage / (wait + 1)", { backfill: "wfp3" }],
  ['wait % 7 - 3 * (user == "1")', { policy: "fcfs" }],
])("under the order %s, the oldest job of a kind stands for the rest", async (order, more) => {
  for (const seed of SEEDS.slice(0, 6)) {
    const { pools, submit, width, limit, runtime } = workloadOf(seed);
    const jobs = range(submit.length).map((i) =>
      job(width[i], runtime[i], {
        submit: Math.round(submit[i]),
        requestedTime: limit[i],
        user: 1 + (i % 3),
        requestedMemory: 1024 * (i + 1),
      }),
    );
    // Reading a field that differs from job to job makes each a kind of its own.
    const apart = `(${NAMED_ORDERS[order] ?? order}) + 0 * requestedMemory`;
    const [quick, plain] = await Promise.all(
      [order, apart].map((each) => simulate(jobs, { ...more, ...pools[0], order: each })),
    );
    expect(quick.waits, `seed ${seed}`).toEqual(plain.waits);
  }
});
