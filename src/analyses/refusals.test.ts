import fc from "fast-check";
import { expect, test } from "vitest";
import { parametersOf, resolveParameters } from "../contracts/parameters";
import { styleSchema } from "../figures/style";
import { importSettingsSchema } from "../formats/settings-schema";
import { CATALOGUE } from "../project/catalogue";
import { presentView } from "../project/presenting";
import { sampleTrace } from "../project/sample";
import { projectSchema } from "../project/saved";
import { Workspace } from "../project/workspace";
import { inFull } from "../testing/effort";
import { busyHost, seriesOf } from "../testing/series";
import { briefly, TINY } from "../testing/small-runs";
import { rule, run, SEEDED } from "../testing/traces";

const ODD = ["", "zz", "-1", "0", "1.5", "1e15", "1e999", ",", "constructor", "z".repeat(2000)];
const FOREIGN =
  /Invalid|Too (small|big)|[Ee]xpected|received|NaN|undefined|does not have the right/;
const sample = new Workspace(sampleTrace(100));

/** Free text, such as a grouping, is checked only against the log. */
const WITH_PARAMETERS = CATALOGUE.filter((analysis) =>
  parametersOf(analysis).some(({ type, enum: choices }) => type !== "string" || choices),
);

test.each(WITH_PARAMETERS)("$id refuses any odd value in our own words", (analysis) => {
  for (const { name, type, enum: choices, owners } of parametersOf(analysis)) {
    const owner = owners && { [analysis.variants.by]: owners[0] };
    const refused = ODD.filter((value) => {
      try {
        resolveParameters(analysis, { ...owner, [name]: value });
        return false;
      } catch (error) {
        expect(error.message).toMatch(new RegExp(`^${name} cannot be .{1,60}\\. [A-Z]`));
        expect(error.message).not.toMatch(FOREIGN);
        return true;
      }
    });
    if (type !== "string" || choices)
      expect(refused, name).toEqual(expect.arrayContaining(["zz", "1e999", "constructor"]));
  }
});

test.each(CATALOGUE)("$id has no fault with odd values, few jobs or none", async (analysis) => {
  const { id, takes = ["jobs"] } = analysis;
  const changes = parametersOf(analysis).flatMap(({ name, owners, enum: choices = ODD }) =>
    choices.map((value) => ({
      ...(owners && { [analysis.variants.by]: owners[0] }),
      [name]: value,
    })),
  );
  const few = fc.constantFrom("true", "false", "id == 1", "id < 4");
  async function attempt(given, kept, selected) {
    const onJobs = takes.includes("jobs");
    const workspace = onJobs ? new Workspace(sampleTrace(20)) : await seriesOf(busyHost(30));
    if (onJobs) workspace.setRules([rule(kept)]);
    const selection = [{ source: "filter", expression: selected }];
    const outcome = await run(workspace, id, { ...briefly(analysis, TINY), ...given })
      .then(() => presentView(workspace, id, given, selection, { sizes: {} }))
      .then(
        () => "Shown",
        (error) => `${error.name}: ${error.message}`,
      );
    expect(outcome).toMatch(/^(Shown$|(Input|Usage)Error: (?!.*(NaN|undefined)))/);
  }
  await fc.assert(fc.asyncProperty(fc.constantFrom({}, ...changes), few, few, attempt), {
    ...SEEDED,
    numRuns: inFull(8, 4),
    examples: [[{}, "false", "true"]],
  });
});

test.each([
  ["bursts", { k: "0" }, "k cannot be 0. It must be a whole number"],
  ["simulate", { processors: "many" }, "It must be a whole number, 1 or more."],
  ["simulate", { processors: "0" }, "It must be a whole number, 1 or more."],
  ["simulate", { load: "1,5" }, "a number from 0.001 to 1,000, with a point for any decimals."],
  [
    "simulate",
    { policy: "deadline", confidence: "1" },
    "It must be a number, above 0 and below 1.",
  ],
  ["simulate", { policy: "esay" }, "Did you mean easy? It must be one of fcfs, easy"],
  ["simulate", { polcy: "easy" }, "Did you mean policy?"],
  ["simulate", { order: "estimat" }, "Did you mean estimate?"],
  ["simulate", { order: "shortst" }, "Did you mean shortest?"],
  ["sweep", { policies: "fcfs; tund" }, "Did you mean tuned?"],
  ["forecast", { predictor: "last_two" }, "Did you mean last-two?"],
  ["leaderboard", { predictors: "simlar" }, "Did you mean similar?"],
  ["groups", { by: "usr" }, "Did you mean user?"],
  ["chart", { x: "runtme" }, "Did you mean runtime?"],
  ["simulat", {}, "Did you mean simulate?"],
])("%s with %j: %s", async (id, given, words) => {
  await expect(run(sample, id, given)).rejects.toThrow(words);
});

test.each([
  ["runtme > 1h", "Did you mean runtime?"],
  ['status == "faild"', "Did you mean failed?"],
  ["sqr(wait) > 1", "Did you mean sqrt?"],
  ["(wait > 1", "a bracket is not closed"],
  ['user == "a', "a quote is not closed"],
  ["wait @ 1", "it goes wrong at character 6"],
  ["!", "something is missing at its end"],
])("the rule %s: %s", (expression, words) => {
  expect(() => sample.setRules([rule(expression)])).toThrow(words);
});

test.each([
  [importSettingsSchema, { capacity: -1 }, "It must be a whole number, 1 or more"],
  [importSettingsSchema, { columns: { runtme: "a" } }, "Did you mean runtime?"],
  [importSettingsSchema, { statuses: { X: "faild" } }, "Did you mean failed?"],
  [styleSchema, { greyscale: 1 }, "It must be true or false"],
  [projectSchema.shape.figures, [{ name: "a" }], "It is missing"],
  [projectSchema.shape.figures, [{ name: "a", panels: [] }], "It must have at least 1 item"],
])("settings and projects are refused in the same words (%#)", (schema, value, words) => {
  expect(schema.safeParse(value).error.issues[0].message).toContain(words);
});
