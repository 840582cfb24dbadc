import { range, sum } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cells, run, SEEDED, workspaceOf } from "../../testing/traces";
import { layOut } from "./occupancy";
import { POLICIES } from "./policies/list";
import { replay } from "./simulator";

const { fcfs, easy } = POLICIES;

function replayOf(processors, jobs) {
  const column = (name) => Float64Array.from(jobs, (job) => job[name]);
  return {
    processors,
    submit: column("submit"),
    width: column("width"),
    runtime: column("runtime"),
    estimate: column("estimate"),
  };
}

/** Jobs are written name:WIDTHxRUNTIME, then /ESTIMATE and @SUBMIT if not exact and 0. A row is a processor. */
function timeline(policy, processors, text) {
  const jobs = text.split(" ").map((each) => {
    const [, name, width, runtime, estimate = runtime, submit = 0] =
      /(\w):(\d+)x(\d+)(?:\/(\d+))?(?:@(\d+))?/.exec(each);
    return { name, width, runtime, estimate, submit };
  });
  const input = replayOf(processors, jobs);
  const start = replay(input, policy);
  const end = start.map((time, job) => time + input.runtime[job]);
  const rows = range(processors).map(() => Array(Math.max(...end)).fill("."));
  const { job, bottom, top } = layOut(start, end, input.width, processors);
  job.forEach((j, block) => {
    for (const row of rows.slice(bottom[block], top[block]))
      row.fill(jobs[j].name, start[j], end[j]);
  });
  return rows.map((row) => row.join(""));
}

test("FCFS lets nothing pass", () => {
  expect(timeline(fcfs, 2, "a:1x4 b:2x2 c:1x3")).toEqual(["aaaabbccc", "....bb..."]);
});

test("EASY lets a short job pass without delaying the head", () => {
  expect(timeline(easy, 2, "a:1x4 b:2x2 c:1x3")).toEqual(["aaaabb", "ccc.bb"]);
});

test("EASY judges by the estimate, not by the run time", () => {
  expect(timeline(easy, 2, "a:1x4 b:2x2 c:1x3/5")).toEqual(["aaaabbccc", "....bb..."]);
});

test("EASY gives the processors that the head will not need to one long job only", () => {
  expect(timeline(easy, 4, "a:2x2 b:3x1 c:1x4 d:1x4")).toEqual([
    "aabdddd",
    "aab....",
    "cccc...",
    "..b....",
  ]);
});

test("a second's submissions come before its terminations", () => {
  // c still sees a running, with a shadow at 9, and so it backfills ahead of b.
  expect(timeline(easy, 2, "a:1x2/9 b:2x1 c:1x3@2")).toEqual(["aacccb", ".....b"]);
});

test("a job that runs past its estimate keeps its processors", () => {
  expect(timeline(easy, 1, "a:1x5/2 b:1x1@3")).toEqual(["aaaaab"]);
});

describe.each(Object.keys(POLICIES))("%s on any workload", (id) => {
  const anyReplay = fc.integer({ min: 1, max: 12 }).chain((processors) => {
    const seconds = fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 400 }));
    const job = fc.record({
      submit: fc.nat(40),
      width: fc.integer({ min: 1, max: processors }),
      runtime: seconds,
      estimate: seconds,
    });
    return fc
      .array(job, { minLength: 1, maxLength: 30, size: "max" })
      .map((jobs) => ({ processors, jobs: jobs.sort((a, b) => a.submit - b.submit) }));
  });
  const holds = (check, adjust = (job) => job) =>
    fc.assert(
      fc.property(anyReplay, ({ processors, jobs }) => {
        const adjusted = jobs.map(adjust);
        const start = replay(replayOf(processors, adjusted), POLICIES[id]);
        const placed = adjusted.map((job, i) => ({
          ...job,
          start: start[i],
          end: start[i] + job.runtime,
        }));
        check(placed, processors);
      }),
      SEEDED,
    );
  const inUse = (jobs, time) =>
    sum(jobs, (job) => (job.start <= time && time < job.end ? job.width : 0));

  test("no job starts before its submission, and use never exceeds the machine", () => {
    holds((jobs, processors) => {
      for (const { start, submit } of jobs) {
        expect(start).toBeGreaterThanOrEqual(submit);
        expect(inUse(jobs, start)).toBeLessThanOrEqual(processors);
      }
    });
  });

  test("the head of the queue never waits while it fits", () => {
    holds((jobs, processors) => {
      for (const time of jobs.flatMap(({ submit, end }) => [submit, end])) {
        const head = jobs.find(({ submit, start }) => submit <= time && time < start);
        expect(head?.width ?? Infinity).toBeGreaterThan(processors - inUse(jobs, time));
      }
    });
  });

  test("with exact estimates, a job at the head starts as soon as those running by then allow", () => {
    const exact = (job) => ({ ...job, estimate: job.runtime });
    holds((jobs, processors) => {
      for (const [i, job] of jobs.entries()) {
        const headSince = Math.max(job.submit, ...jobs.slice(0, i).map(({ start }) => start));
        const running = jobs.filter((other, j) => j < i || (j > i && other.start < headSince));
        const moments = [
          headSince,
          ...running.map(({ end }) => end).filter((end) => end > headSince),
        ];
        const promised = Math.min(
          ...moments.filter((time) => inUse(running, time) + job.width <= processors),
        );
        expect(job.start).toBeLessThanOrEqual(promised);
      }
    }, exact);
  });

  test("the Gantt chart gives each job its width once, and no processor to two jobs", () => {
    holds((jobs, processors) => {
      const column = (name) => Float64Array.from(jobs, (job) => job[name]);
      const { job, bottom, top } = layOut(
        column("start"),
        column("end"),
        column("width"),
        processors,
      );
      const lanes = jobs.map((_, j) =>
        [...job.keys()].flatMap((b) => (job[b] === j ? range(bottom[b], top[b]) : [])),
      );
      expect(lanes.map((each) => each.length)).toEqual([...column("width")]);
      for (const { start: time } of jobs) {
        const busy = jobs.flatMap(({ start, end }, j) =>
          start <= time && time < end ? lanes[j] : [],
        );
        expect(new Set(busy.filter((lane) => lane < processors)).size).toBe(busy.length);
      }
    });
  });
});

describe("conventions", () => {
  const job = (processors, runtime, more) => ({
    processors,
    runtime,
    requestedTime: runtime,
    wait: 0,
    ...more,
  });
  const FOUR = [job(2, 10), job(4, 5), job(2, 20), job(2, 8)];
  async function simulate(jobs, parameters, header = "; MaxProcs: 4\n") {
    const workspace = await workspaceOf(jobs, header);
    const { result } = await run(workspace, "simulate", parameters);
    return { ...result, waits: cells(workspace.jobs, "simulatedWait"), workspace };
  }

  test("waits and metrics of a worked example", async () => {
    expect((await simulate(FOUR, { policy: "fcfs" })).waits).toEqual([0, 10, 15, 15]);
    const { waits, values } = await simulate(FOUR, { policy: "easy" });
    expect(waits).toEqual([0, 10, 15, 0]);
    expect(values).toMatchObject({
      meanWait: 6.25,
      maxWait: 15,
      meanBoundedSlowdown: 5.25 / 4,
      utilisation: 96 / 140,
    });
  });

  test("the integral of the plotted queue length is the sum of the waits", async () => {
    const { workspace } = await simulate(FOUR, { policy: "fcfs" });
    const { figures } = await workspace.present("simulate", {}, [], { sizes: {} });
    const { marks } = figures.find(({ id }) => id === "queue").layers.at(-1);
    expect(sum(marks, ({ y }) => y) * (marks[1].x - marks[0].x)).toBeCloseTo(40);
  });

  test("jobs that cannot be replayed are counted by reason, and have no simulated wait", async () => {
    const { waits, notes, tables } = await simulate(
      [job(1, 0), job(-1, 5), job(5, 5, { wait: 99 }), job(1, 5, { wait: 7 })],
      { missingRequest: "runtime" },
    );
    expect(waits).toEqual([null, null, null, 0]);
    expect(notes.join()).toMatch(
      /1 job with no positive run time.*1 job with no size.*1 job wider than/,
    );
    expect(tables[0].rows[0]).toMatchObject({ schedule: "recorded", jobs: 1, meanWait: 7 });
  });

  test("jobs with no request are left out only while they are under 5%", async () => {
    const log = (count) => [job(1, 5, { requestedTime: -1 }), ...Array(count - 1).fill(job(1, 5))];
    expect((await simulate(log(21), {})).values.jobs).toBe(20);
    expect((await simulate(log(20), {})).values.jobs).toBe(20);
    expect((await simulate(log(20), { missingRequest: "leave-out" })).values.jobs).toBe(19);
  });

  test.each([
    [{}, 30],
    [{ overrun: "run-on" }, 80],
    [{ load: 2 }, 40],
    [{ processors: 8 }, 0],
  ])("with %j the second job waits %i s", async (parameters, wait) => {
    const { waits } = await simulate(
      [job(4, 100, { requestedTime: 50 }), job(4, 5, { submit: 20 })],
      parameters,
    );
    expect(waits[1]).toBe(wait);
  });

  test("trimming leaves out the first 1% to finish, and the jobs still there at the end", async () => {
    const steady = range(200).map((i) => job(1, 5, { submit: 10 * i }));
    expect((await simulate(steady, { trim: "ends" })).values.jobs).toBe(197);
  });

  test("with no header the machine is the peak use, where an end and a start do not overlap", async () => {
    const { values } = await simulate([job(3, 10), job(2, 10), job(4, 10, { wait: 10 })], {}, "");
    expect(values.processors).toBe(5);
  });
});
