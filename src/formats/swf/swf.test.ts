import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyJobs, cells, inChunks, read, SEEDED, STOCKHOLM, swf } from "../../testing/traces";
import { Jobs } from "../../trace/jobs";
import { writeSwf } from "../write/swf";

const CLEAN = `${STOCKHOLM}1 0 5 100000 4 50 2048 8 600 512 1 3 2 9 1 1 -1 -1\n2 9 0 0.25 -1 -1 -1 2 0 -1 5 4 2 -1 1 1 1 30\n`;
const firstJob = ({ jobs }) =>
  Object.fromEntries(Object.keys(jobs.columns).map((name) => [name, cells(jobs, name)[0]]));

test("a fraction or a long number far down a field leaves the whole numbers around it as they are", async () => {
  const runtimes = [7, -1, 12_345_678, 0.25, 9, -1, 5_000_000_000, 3];
  const rows = runtimes.map((runtime, i) => `${i + 1} ${i} 0 ${runtime}${" 1".repeat(14)}\n`);
  const { jobs } = await read(rows.join(""));
  expect(cells(jobs, "runtime")).toEqual(runtimes.map((time) => (time < 0 ? null : time)));
});

test("fields arrive in the product's units", async () => {
  const trace = await read(CLEAN);
  expect(firstJob(trace)).toEqual({
    ...{
      id: 1,
      submit: 0,
      wait: 5,
      runtime: 100_000,
      processors: 4,
      requestedProcessors: 8,
      requestedTime: 600,
    },
    ...{
      cpuTime: 200,
      memory: 8,
      requestedMemory: 4,
      status: "completed",
      precedingJob: null,
      thinkTime: null,
    },
    ...{ user: "3", group: "2", executable: "9", queue: "1", partition: "1" },
  });
  expect(
    ["processors", "requestedTime", "status"].map((name) => cells(trace.jobs, name)[1]),
  ).toEqual([2, null, "cancelled"]);
});

test.each([
  ["gzipped", gzipSync(CLEAN)],
  ["gzipped twice", gzipSync(gzipSync(CLEAN))],
  ["with a byte order mark", `\ufeff${CLEAN}`],
  ["with Windows line ends", CLEAN.replaceAll("\n", "\r\n")],
  ["with old Mac line ends", CLEAN.replaceAll("\n", "\r")],
  ["with tabs and padding", CLEAN.replace(/(?<=\d) /g, " \t ").replaceAll("\n", "  \n  ")],
  ["with blank lines and no last line end", CLEAN.replaceAll("\n", "\n\n").trimEnd()],
  ["with a comment after a row", CLEAN.replace(" 30\n", " 30; rerun\n")],
  ["as R writes numbers", CLEAN.replace("100000", "1e+05").replaceAll(" -1", " NA")],
  ["with decimal points", CLEAN.replaceAll(" -1", " -1.00").replace(" 3 ", " 3.0 ")],
])("a log %s gives the same jobs", async (_, content) => {
  expect((await read(content)).jobs).toEqual((await read(CLEAN)).jobs);
});

test("where the chunks end makes no difference", async () => {
  const content = `\ufeff; Computer: Gr\u00e5\r\n${CLEAN}oops\r\n${CLEAN.replaceAll("\n", "\r\n")}`;
  for (const size of [1, 2, 3, 7, 50]) {
    expect(await read(inChunks(content, size))).toEqual(await read(content));
  }
});

test("jobs are in submission order, ties in file order", async () => {
  const { jobs } = await read(swf([{ submit: 5 }, { id: 9, submit: 1.5 }, { submit: 1.5 }]));
  expect(cells(jobs, "id")).toEqual([9, 3, 1]);
});

describe("every row is accounted for", () => {
  test("a bad row is left out, with its line number", async () => {
    const good = swf([{}]);
    const rows = [
      "; note\n",
      good,
      "2 0 5\n",
      "\n",
      good.replace("1 0", "3 x"),
      swf([{ id: 4, submit: -1 }]),
      good.replace("\n", " 7\n"),
    ];
    const { info, jobs } = await read(rows.join(""));
    expect(jobs.count).toBe(1);
    expect(info.rows).toMatchObject({
      read: 5,
      folded: [],
      leftOut: [
        { reason: "malformed: fewer than 18 fields", count: 1, lines: [3] },
        { reason: "malformed: field 2 (submit) is not a number", count: 1, lines: [5] },
        { reason: "malformed: more than 18 fields", count: 1, lines: [7] },
        { reason: "no submission time", count: 1, lines: [6] },
      ],
    });
  });

  test("exact repeats count once; another attempt under the same number is a job", async () => {
    const { info, jobs } = await read(
      swf([
        { id: 1, runtime: 5 },
        { id: 1, runtime: 6 },
        { id: 1, runtime: 5 },
      ]),
    );
    expect(cells(jobs, "runtime")).toEqual([5, 6]);
    expect(info.rows.folded).toMatchObject([
      { reason: "exact repeat of another row", count: 1, lines: [3] },
    ]);
  });

  test("partial executions fold into their summary, or into one another", async () => {
    const { info, jobs } = await read(
      swf([
        { id: 1, runtime: 90, status: 1 },
        { id: 1, runtime: 30, status: 2 },
        { id: 1, runtime: 60, status: 3 },
        { id: 2, wait: 4, runtime: 10, status: 2 },
        { id: 2, wait: 9, submit: -1, runtime: 15, status: 4 },
        { id: 3, runtime: 7, status: 2 },
      ]),
    );
    expect(cells(jobs, "runtime")).toEqual([90, 25, 7]);
    expect(cells(jobs, "wait")).toEqual([null, 4, null]);
    expect(cells(jobs, "status")).toEqual(["completed", "failed", null]);
    expect(info.rows).toMatchObject({
      read: 6,
      folded: [{ count: 3, lines: [2, 3, 5] }],
      leftOut: [],
    });
    expect(info.warnings).toEqual([expect.stringContaining("exit codes")]);
  });

  test("negative values and extra fields are reported", async () => {
    const { info, jobs } = await read(
      swf([{ runtime: -70 }, { runtime: 0 }]).replaceAll("\n", " a b c\n"),
    );
    expect(cells(jobs, "runtime")).toEqual([null, 0]);
    expect(info.warnings.join()).toMatch(
      /21 fields.*negative runtime is read as unknown for 1 job/,
    );
  });
});

describe("the header", () => {
  test("gives facts, credit, the machine and the clock", async () => {
    const header = `;Acknowledge: The operators\n; Information: see\n;   http://example.org/a\n; MaxNodes: 8\n; MaxProcs: 1,664 (72, 1592)\n${STOCKHOLM}`;
    const { info, jobs } = await read(swf([{}], header));
    expect(info.credit).toBe("The operators");
    expect(info.facts[1]).toEqual({ key: "Information", value: "see\nhttp://example.org/a" });
    expect(jobs).toMatchObject({
      machineSize: 1664,
      clock: { origin: 852_073_200, zone: "Europe/Stockholm" },
    });
  });

  test.each([
    ["", 0, null, 0],
    ["; UnixStartTime: 1000\n; TimeZoneString: Nowhere\n", 0, 1000, 1],
    ["; UnixStartTime: 1400000000\n; TimeZoneString: UTC\n", 1_400_000_500, 0, 1],
  ])("case %# says what it assumed about the clock", async (header, submit, origin, warnings) => {
    const { info, jobs } = await read(swf([{ submit }], header));
    expect(jobs.clock).toEqual({ origin, zone: "UTC" });
    expect(info.warnings).toHaveLength(warnings);
  });
});

test("writing and reading again changes nothing", async () => {
  const again = ({ jobs, info }) => read([...writeSwf(new Jobs(jobs), info)].join(""));
  const full = await read(CLEAN);
  expect((await again(full)).jobs).toEqual(full.jobs);
  await fc.assert(
    fc.asyncProperty(anyJobs, async (rows) => {
      const trace = await read(swf(rows, STOCKHOLM));
      expect((await again(trace)).jobs).toEqual(trace.jobs);
    }),
    SEEDED,
  );
});
