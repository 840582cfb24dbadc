import { expect, test } from "vitest";
import { workspaceWith } from "../../testing/resources";
import { openTrace, rule } from "../../testing/traces";
import { Workspace } from "../workspace";
import { noticeFiles } from "./notices";

const HOUR = 3600;

/** Jobs that keep one of their cores busy, spread over two days. */
const jobsOf = (user, { count = 24, ...fields } = {}) =>
  Array.from({ length: count }, (_, i) => ({
    ...{ submit: Math.floor((i * 48) / count) * HOUR, wait: 0, runtime: HOUR, status: "completed" },
    ...{ user, account: `${user}-lab`, name: `${user}-program`, partition: "cpu" },
    ...{ processors: 8, cpuTime: HOUR, ...fields },
  }));

async function notices(jobs, { field = "user", rules = [], selection = [], ...tables } = {}) {
  const sources = { log: await workspaceWith(jobs.toSorted((a, b) => a.submit - b.submit)) };
  sources.log.setRules(rules.map((each) => rule(each)));
  for (const [name, text] of Object.entries(tables))
    sources[name] = new Workspace(await openTrace({ [`${name}.csv`]: text }));
  const inputs = Object.keys(tables).map((name) => ({ name, source: name }));
  const recipe = { source: "log", parameters: { period: "1d..2d" }, selection, inputs };
  const files = {};
  for await (const { name, content } of noticeFiles((id) => sources[id], recipe, field)) {
    expect(files).not.toHaveProperty([name]);
    files[name] = content;
  }
  return files;
}

test("a notice has its owner's usage, charge, waste and advice", async () => {
  const files = await notices(jobsOf("ada"), { rates: "partition,price\ncpu,0.5\n" });
  expect(Object.keys(files)).toEqual(["notices/ada.html", "notices/ada.txt", "notices.csv"]);
  const text = files["notices/ada.txt"].replace(/\s+/g, " ");
  for (const words of ["Core-hours 96 96", "Charge for core-hours 48 48", "Idle core-hours 84 84"])
    expect(text).toContain(words);
  for (const page of [text, files["notices/ada.html"]]) {
    expect(page).toContain("12 jobs held several cores and kept one busy: 84 idle core-hours");
    expect(page).toContain("ask for 1 core in place of 8 cores");
  }
});

test.each(["user", "account"])("a notice by %s holds nothing of anyone else", async (field) => {
  async function beside(other, fields) {
    const files = await notices([...jobsOf("ada"), ...jobsOf(other, fields)], {
      field,
      rules: [`!(user == "${other}" && processors == 999)`],
      selection: [{ source: "filter", expression: `user in ["ada", "${other}"]` }],
      table: `user,department\nada,Physics\n${other},${other}-unit\n${other}2,Law\n`,
      rates: `user,price\nada,2\n${other},${fields.processors}\n`,
    });
    expect(Object.values(files).join()).toContain(other);
    // Ids number all the jobs, and so depend on how many there are.
    return Object.entries(files)
      .filter(([name]) => name.includes("/ada"))
      .map(([, content]) => content.replace(/job\s+\d+/, "job N"));
  }
  const first = await beside("zebedee", { processors: 64, partition: "secret" });
  expect(first).toHaveLength(2);
  expect(first.join()).not.toMatch(/zebedee|secret/);
  // Whatever the others did, it is the same to the letter.
  expect(await beside("quentin", { processors: 3, count: 96, wait: 60, cpuTime: 0 })).toEqual(
    first,
  );
});

test("any names give safe and distinct files, and stay text", async () => {
  const names = [
    "ada",
    "Ada",
    "ADA",
    "../ada",
    "a/b",
    "a_b",
    "a b",
    "con",
    "nul.x",
    ".",
    "..",
    "-rf",
  ];
  names.push("李", "王", "x".repeat(300), `${"x".repeat(300)}y`, "<script>", "a\nBcc: x", "=1+1");
  const files = await notices(names.flatMap((name) => jobsOf(name, { count: 2 })));
  const paths = Object.keys(files).filter((path) => path !== "notices.csv");
  expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(2 * names.length);
  for (const path of paths) {
    expect(path).toMatch(/^notices\/(?!(con|nul)\.)[a-z\d][\w.+-]{0,80}\.(html|txt)$/);
    expect(files[path]).not.toMatch(path.endsWith("html") ? /<script/ : /^Bcc/m);
  }
  expect(files["notices.csv"]).toContain("ada,notices/ada.html,notices/ada.txt");
  expect(files["notices.csv"]).not.toMatch(/^=/m);
});
