import { chmodSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCode } from "../../project/own-code";
import { replayOn } from "../../testing/clusters";
import { FOUR, job, simulate } from "../../testing/replays";
import { SEEDED } from "../../testing/traces";
import { reasonsOf } from "../cluster/reasons";

const EASY = readFileSync("examples/easy.js", "utf8");
const FCFS = `export default () =>
  ({ free, waiting }) => waiting.slice(0, 1).filter((job) => job.processors <= free);`;

const module = (text) => ({ policy: "./mine.js", code: { "./mine.js": text } });

async function program(text, mode = 0o755) {
  const path = join(mkdtempSync(join(tmpdir(), "queuelore-")), "my policy.mjs.sh");
  writeFileSync(path, text);
  chmodSync(path, mode);
  return { policy: path, code: await readCode([path]) };
}

const example = async () => ({
  policy: "./examples/easy.py",
  code: await readCode(["./examples/easy.py"]),
});

const crowded = fc.array(
  fc.record({
    submit: fc.nat(12),
    processors: fc.integer({ min: 1, max: 4 }),
    runtime: fc.integer({ min: 1, max: 8 }),
    requestedTime: fc.integer({ min: 1, max: 12 }),
    user: fc.nat(1),
  }),
  { minLength: 1, maxLength: 25, size: "max" },
);

describe("on a pool", () => {
  test("FCFS and EASY as modules wait as ours do, with ties and with forecasts that run out", () =>
    fc.assert(
      fc.asyncProperty(
        crowded,
        fc.constantFrom("requested", "last-two"),
        async (jobs, estimate) => {
          for (const [policy, text] of Object.entries({ fcfs: FCFS, easy: EASY }))
            expect((await simulate(jobs, { ...module(text), estimate })).waits).toEqual(
              (await simulate(jobs, { policy, estimate })).waits,
            );
        },
      ),
      { ...SEEDED, numRuns: 60 },
    ));

  test("so does the Python example", async () => {
    for (const jobs of fc.sample(crowded, { ...SEEDED, numRuns: 4 }))
      expect((await simulate(jobs, { ...(await example()), estimate: "last-two" })).waits).toEqual(
        (await simulate(jobs, { estimate: "last-two" })).waits,
      );
  });

  test("a job shows only what is known at its submission, and its start once it runs", async () => {
    const spy = `export default (setup) => ({ waiting, running }) => {
      if (running.length > 0) throw JSON.stringify([setup, running[0]]);
      return waiting;
    };`;
    const { message } = await simulate(
      [job(1, 7, { requestedTime: 9, user: 3, cpuTime: 5 }), job(1, 1)],
      module(spy),
    ).catch((error) => error);
    expect(JSON.parse(/\[.*\]/.exec(message)[0])).toEqual([
      { processors: 4 },
      {
        id: "1",
        submit: 0,
        hour: 0,
        weekday: 1,
        requestedTime: 9,
        processors: 1,
        user: "3",
        estimate: 9,
        start: 0,
      },
    ]);
  });

  test("changing the lists or the jobs changes nothing for the simulation", async () => {
    const careless = `export default () => ({ free, waiting, running }) => {
      running.length = 0;
      const job = waiting.shift();
      return job?.processors <= free ? [{ ...job, processors: 0 }] : [];
    };`;
    expect((await simulate(FOUR, module(careless))).waits).toEqual([0, 10, 15, 15]);
  });

  test("two attempts with one id are told apart", async () => {
    const jobs = [job(2, 10, { id: 7 }), job(4, 5, { id: 7, submit: 1 })];
    expect((await simulate(jobs, module(FCFS))).waits).toEqual([0, 9]);
  });

  test("Math.random follows the seed, and no state outlasts a replay", async () => {
    const lottery = `let replays = 0;
      export default () => {
        if (++replays > 1) throw "it remembered";
        return ({ free, waiting }) => free < 4 ? [] : waiting.splice(Math.random() * waiting.length, 1);
      };`;
    const jobs = Array.from({ length: 12 }, (_, i) => job(4, 1 + i));
    const waits = async (seed) => (await simulate(jobs, { ...module(lottery), seed })).waits;
    expect(await waits(1)).toEqual(await waits(1));
    expect(await waits(1)).not.toEqual(await waits(2));
  });

  test.each([
    ["a named function", "export default function mine() { return decide }\nconst decide = DECIDE"],
    [
      "an export list",
      "#!/usr/bin/env node\nconst mine = () => DECIDE\nexport { mine as default }",
    ],
    ["other exports", "export const a = 1;\nexport function b() {}\nexport default (() => DECIDE)"],
    ["Windows line ends", "// One\r\nexport default () => {\r\n  for (;;) return(DECIDE)\r\n}\r\n"],
    [
      "imports",
      'import fs, { existsSync as has } from "node:fs"\nexport default () => fs && has && (DECIDE)',
    ],
    [
      "labels",
      "export default () => { a: for (const x of [1]) do continue a; while (0); return DECIDE }",
    ],
  ])("a module may have %s", async (_, text) => {
    const decide = "({ free, waiting: [job] }) => (job?.processors <= free ? [job.id] : [])";
    expect((await simulate(FOUR, module(text.replace("DECIDE", decide)))).waits).toEqual([
      0, 10, 15, 15,
    ]);
  });
});

const LATER = FOUR.map((each) => ({ ...each, submit: 60 }));
const AT = "at day 0 00:01:00 \\(now = 60\\), after job";

test.each([
  [
    "over-commits",
    "\nreturn waiting;",
    `line 2, ${AT} 2 was submitted: it starts job 2 on 4 processors, with only 2 free`,
  ],
  [
    "starts a job twice",
    "\n\nreturn [waiting[0], waiting[0]];",
    `line 3, ${AT} 1 was submitted: it starts job 1 twice`,
  ],
  [
    "starts a running job",
    "\nreturn running.length ? running : waiting;",
    "line 2, .* it starts job 1 twice",
  ],
  ["starts a job to come", "return [4];", "it starts job 4, which is not waiting"],
  [
    "stalls",
    "\nreturn [];",
    `line 2, ${AT} 4 was submitted: it has stalled.* never starts job 1 and 3 other jobs`,
  ],
  ["throws", "\n\nreturn waiting[9].id;", `line 3, ${AT} 1 was submitted: TypeError`],
  ["throws text", "\nthrow 'no';", "line 2, .*: no\\.$"],
  ["loops", "\n\nwhile (true) {}", `line 3, ${AT} 1 was submitted: it gave no answer in 0.05 s`],
  ["loops and catches", "\nfor (;;) try { for (;;); } catch {}", "line 2, .* endless loop"],
  [
    "recurs without end",
    "\nconst f = (n) => n && f(n - 1) + f(n - 1);\nf(99);",
    "line 2, .* no answer",
  ],
  ["returns nothing", "", "it must answer with a list of jobs, and gave undefined"],
  ["has a slip", "\n\n\nreturn [;", "line 4: it is not valid JavaScript"],
])("a module that %s is told when, with which job and where", async (_, body, message) => {
  const text = `export default () => ({ waiting, running }) => {${body}\n};`;
  await expect(simulate(LATER, { ...module(text), timeLimit: 0.05 })).rejects.toThrow(
    RegExp(`^mine.js, .*${message}`),
  );
});

test.each([
  ["const a = 1;", "has no default export"],
  ["export default 5;", "its default export is not a function"],
  ["export default () => ({ predict() {} });", "must return the function that chooses jobs"],
])("%s is no policy", (text, message) =>
  expect(simulate(FOUR, module(text))).rejects.toThrow(message),
);

test.each([
  [
    "echo '[\"9\"]'; read l",
    60,
    `in its answer \\["9"\\], ${AT} 1 was submitted: it starts job 9, which is not waiting`,
  ],
  ["echo hello; read l", 60, "in its answer hello, .*that is not JSON"],
  [
    "\nnonsense || exit 3",
    60,
    `line 4, ${AT} 1 was submitted: it ended with status 3, after writing .*nonsense`,
  ],
  ["read l", 1, "it gave no answer in 1 s.*flush"],
])("a program that does %j is told so", async (body, timeLimit, message) => {
  const own = await program(`#!/usr/bin/env bash\nread l; echo '[]'; read l\n${body}\n`);
  await expect(simulate(LATER, { ...own, timeLimit })).rejects.toThrow(RegExp(message));
});

test("a program must be executable, and the one that was planned", async () => {
  await expect(simulate(FOUR, await program("#!/bin/sh\n", 0o644))).rejects.toThrow("chmod +x");
  const own = await program("#!/bin/sh\n");
  writeFileSync(own.policy, "#!/bin/sh\necho changed\n");
  await expect(simulate(FOUR, own)).rejects.toThrow("has changed");
});

describe("on nodes", () => {
  const CLUSTER = `NodeName=g1 CPUs=8 RealMemory=1000 Gres=gpu:1\nNodeName=c1 CPUs=8 RealMemory=1000
PartitionName=main Nodes=g1,c1 Default=YES\n`;
  const JOBS = [{ gpus: 1 }, { gpus: 1, submit: 1 }, { submit: 2 }];
  const waits = async (own, jobs = JOBS) => (await replayOn(CLUSTER, jobs, own)).waits;

  test("a job that is left to be placed waits for its GPU, and says so", async () => {
    const { waits: found, model } = await replayOn(CLUSTER, JOBS, module(FCFS));
    expect(found).toEqual([0, 599, 598]);
    expect([1, 2].map((each) => reasonsOf(model.onNodes.reasons, each)[0].reason)).toEqual([
      "Unplaced",
      "Policy",
    ]);
  });

  test("a program that counts only processors has such a job started for it later", async () => {
    expect(await waits(await example())).toEqual([0, 599, 0]);
  });

  test("a policy can ask what fits", async () => {
    const firstFit =
      "export default () => ({ waiting, fits }) => waiting.filter(fits).slice(0, 1);";
    expect(await waits(module(firstFit))).toEqual([0, 599, 0]);
  });

  test("a policy can choose nodes, and is held to what they have", async () => {
    const on = (choice) =>
      module(
        `export default () => ({ waiting, nodes }) => waiting.map(({ id }) => ({ id, on: ${choice} }));`,
      );
    const jobs = [{ cpus: 5 }, { cpus: 5, submit: 1 }];
    expect(await waits(on("nodes.filter((node) => node.cpus >= 5)"), jobs)).toEqual([0, 0]);
    await expect(waits(on('"c1"'), jobs)).rejects.toThrow(
      "starts job 2 on c1, where it does not fit",
    );
    await expect(waits(on('["x"]'), jobs)).rejects.toThrow("on x, which is no node");
  });

  test("it may neither over-commit nor stall", async () => {
    const all = "export default () => ({ waiting }) => waiting;";
    await expect(waits(module(all), Array(3).fill({ cpus: 8 }))).rejects.toThrow(
      "on 8 processors, with only 0 free",
    );
    await expect(waits(module("export default () => () => [];"))).rejects.toThrow(
      /now = \d+.*stalled/,
    );
  });
});
