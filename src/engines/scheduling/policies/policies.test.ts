import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { job, simulate } from "../../../testing/replays";

/** Jobs are written name:WIDTHxRUNTIME, then /REQUEST and @SUBMIT if not exact and 0. A row is a processor. */
async function timeline(parameters, processors, text) {
  const jobs = text.split(" ").map((each) => {
    const [, name, width, runtime, requestedTime = runtime, submit = 0] =
      /(\w):(\d+)x(\d+)(?:\/(\d+))?(?:@(\d+))?/.exec(each);
    return job(width, runtime, { name, requestedTime, submit });
  });
  const { start, end, blocks } = (await simulate(jobs, { processors, ...parameters })).model
    .simulated;
  const rows = range(processors).map(() => Array(Math.max(...end)).fill("."));
  blocks.job.forEach((j, block) => {
    for (const row of rows.slice(blocks.bottom[block], blocks.top[block]))
      row.fill(jobs[j].name, start[j], end[j]);
  });
  return rows.map((row) => row.join("")).join(" ");
}

test.each([
  ["FCFS lets nothing pass", { policy: "fcfs" }, 2, "a:1x4 b:2x2 c:1x3", "aaaabbccc ....bb..."],
  ["EASY lets a short job pass", {}, 2, "a:1x4 b:2x2 c:1x3", "aaaabb ccc.bb"],
  ["EASY judges by the request", {}, 2, "a:1x4 b:2x2 c:1x3/5", "aaaabbccc ....bb..."],
  [
    "EASY gives what the head will not need to one long job",
    {},
    4,
    "a:2x2 b:3x1 c:1x4 d:1x4",
    "aabdddd aab.... cccc... ..b....",
  ],
  [
    "a second's submissions come before its terminations",
    {},
    2,
    "a:1x2/9 b:2x1 c:1x3@2",
    "aacccb .....b",
  ],
  [
    "a job that runs on keeps its processors",
    { overrun: "run-on" },
    1,
    "a:1x5/2 b:1x1@3",
    "aaaaab",
  ],
  [
    "SJBF tries the shortest first",
    { policy: "sjbf" },
    2,
    "a:1x5 b:1x1 c:2x1 d:1x4 e:1x2",
    "aaaaacdddd bee..c....",
  ],
  [
    "conservative delays no reservation",
    { policy: "conservative" },
    3,
    "a:2x2 b:2x1 c:3x1 d:1x4",
    "aabcdddd aabc.... ...c....",
  ],
  [
    "conservative moves jobs up after an early end",
    { policy: "conservative" },
    1,
    "a:1x1/9 b:1x2 c:1x1",
    "abbc",
  ],
  [
    "ageing puts an old job first",
    { order: "shortest", ageing: 2 },
    1,
    "a:1x3 b:1x4 c:1x1@2",
    "aaabbbbc",
  ],
  ["with no ageing it waits", { order: "shortest" }, 1, "a:1x3 b:1x4 c:1x1@2", "aaacbbbb"],
  [
    "patience sets the limit by the backlog",
    { order: "shortest", patience: 0.5 },
    1,
    "a:1x3 b:1x4 c:1x1@2",
    "aaabbbbc",
  ],
  [
    "more patience lets it be passed",
    { order: "shortest", patience: 1 },
    1,
    "a:1x3 b:1x4 c:1x1@2",
    "aaacbbbb",
  ],
  [
    "the backfill order is the user's own",
    { backfill: "-length" },
    2,
    "a:1x5 b:1x1 c:2x1 d:1x2 e:1x4",
    "aaaaacdd beeeec..",
  ],
])("%s", async (_, parameters, processors, jobs, wanted) => {
  expect(await timeline(parameters, processors, jobs)).toBe(wanted);
});

describe("queue orders", () => {
  // One runs at a time. Behind the first wait jobs of (width, length, submission).
  const JOBS = [
    job(100, 1000, { user: 1 }),
    job(51, 400, { submit: 1, user: 1 }),
    job(100, 100, { submit: 500, user: 1 }),
    job(60, 150, { submit: 900, user: 2 }),
  ];

  test.each([
    ["arrival", 2],
    ["shortest", 3],
    ["narrowest", 2],
    ["smallest-area", 4],
    ["wfp3", 3],
    ["unicep", 3],
    ["f1", 2],
    ["fair-share", 4],
    ["-submit", 4],
    ['-(user == "1" && wait < 10min)', 3],
  ])("%s starts job %i next", async (order, next) => {
    const { model } = await simulate(JOBS, { order, processors: 100 });
    expect(model.simulated.start.indexOf(1000) + 1).toBe(next);
  });

  test("unicep divides by the logarithm of the width itself", async () => {
    // 3 × 110 is more than 2 × 160, though log2(9) × 110 is less than log2(5) × 160.
    const jobs = [job(8, 500), job(8, 110, { submit: 5 }), job(4, 160, { submit: 5 })];
    expect((await simulate(jobs, { order: "unicep", processors: 8 })).waits).toEqual([0, 655, 495]);
  });

  test("unicep puts jobs of one processor first, by arrival, even before they have waited", async () => {
    const jobs = [
      job(1, 2000),
      job(1, 100),
      job(2, 1, { submit: 1 }),
      job(1, 900, { submit: 50 }),
      job(1, 10, { submit: 60 }),
      job(1, 10, { submit: 1010 }),
    ];
    const { model } = await simulate(jobs, { policy: "fcfs", order: "unicep", processors: 2 });
    expect([...model.simulated.start]).toEqual([0, 0, 2000, 100, 1000, 1010]);
  });

  test.each([
    [{ order: "width * * 2" }, /order, character 9: width \* ▶\* 2/],
    [{ order: "width + runtime" }, /character 9: .*A scheduler does not know runtime/],
    [{ backfill: "1 + cube(wait)" }, /backfill, character 5: .*cube/],
    [{ order: "gpus" }, /No job has a value for gpus/],
    [{ policy: "conservative", order: "shortest" }, /conservative does not use order/],
    [{ estimate: "auto", classes: "status" }, /classes cannot hold status/],
  ])("%j is refused", async (parameters, message) => {
    await expect(simulate(JOBS, { ...parameters, processors: 100 })).rejects.toThrow(message);
  });
});

test.each([
  ["steps", 70],
  ["request", 1000],
])(
  "with correction=%s a forecast of 10 s that runs out grows to %i s",
  async (correction, length) => {
    const history = [0, 20].map((submit) => job(1, 10, { submit, requestedTime: 1000, user: 1 }));
    const jobs = [
      ...history,
      job(1, 50, { submit: 100, requestedTime: 1000, user: 1 }),
      job(4, 5, { submit: 120, user: 2 }),
    ];
    const { model } = await simulate(jobs, { policy: "easy++", correction });
    expect(model.records.reservation[3]).toBe(100 + length);
  },
);
