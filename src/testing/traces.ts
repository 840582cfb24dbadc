import fc from "fast-check";
import { importFiles } from "../formats/import";
import { SWF_FIELDS } from "../formats/swf/layout";
import { computeHere, executePlan } from "../project/execution";
import { LiveWorkspace } from "../project/live-workspace";
import { addRun, earlierModel, planRun } from "../project/planning";
import { Workspace } from "../project/workspace";
import { cellAt } from "../trace/columns";
import { InputError } from "../trace/errors";

export const STOCKHOLM = "; UnixStartTime: 852073200\n; TimeZoneString: Europe/Stockholm\n";

/** Property tests are seeded, so that a failure can be repeated. */
export const SEEDED = { seed: 20_261, numRuns: 150 };

/** SWF text from partial jobs. They are numbered from 1, and submitted at 0 unless they say. */
export function swf(jobs, header = "") {
  const line = (job, i) =>
    SWF_FIELDS.map((field) => ({ id: i + 1, submit: 0, ...job })[field] ?? -1).join(" ");
  return `${header}${jobs.map(line).join("\n")}\n`;
}

export async function* inChunks(content, size = 2 ** 16) {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** `contents` maps names to text, bytes or chunks. */
export function importAll(contents, options) {
  const files = Object.entries(contents).map(([name, content]) => ({
    name,
    content: () => (content[Symbol.asyncIterator] ? content : inChunks(content)),
  }));
  return importFiles(files, options);
}

/** Files that can be read again, as those on a disk can. `onRead` hears how many bytes are taken. */
export const storedFiles = (contents, onRead = () => {}) =>
  Object.entries(contents).map(([name, content]) => {
    const bytes = new Uint8Array(Buffer.from(content));
    const read = async (from, to) => {
      onRead(to - from);
      return bytes.slice(from, to).buffer;
    };
    return { name, content: () => inChunks(bytes, 2 ** 11), stored: { size: bytes.length, read } };
  });

/** The one trace in some files. The first problem with them is thrown. */
export async function openTrace(contents, options) {
  const { datasets, problems } = await importAll(contents, options);
  if (problems.length > 0) throw Object.assign(new InputError(problems[0].message), problems[0]);
  if (datasets.length !== 1) throw new Error(`The files gave ${datasets.length} datasets.`);
  return datasets[0].trace;
}

export const read = (content, options) => openTrace({ "log.swf": content }, options);

export const workspaceOf = async (jobs, header) => new Workspace(await read(swf(jobs, header)));

export function cells(jobs, name) {
  const column = jobs.columns ? jobs.columns[name] : jobs.find(name);
  return Array.from({ length: jobs.count }, (_, row) => cellAt(column, row));
}

export const rule = (expression) => ({ name: expression, expression, enabled: true });

export async function run(workspace, analysisId, given = {}, inputs = []) {
  const plan = planRun(workspace, analysisId, given, inputs);
  return addRun(workspace, plan, await computeHere(plan, earlierModel(workspace, plan)));
}

const orUnknown = (arbitrary) =>
  fc.oneof({ weight: 6, arbitrary }, { weight: 1, arbitrary: fc.constant(-1) });
const seconds = fc.oneof(
  fc.nat(3),
  fc.nat(600),
  fc.nat(400_000),
  fc.nat(9999).map((hundredths) => hundredths / 100),
);

/** Untidy jobs: zeros, fractions, ties and unknowns, over a year in which clocks change twice. */
export const anyJobs = fc.array(
  fc.record({
    submit: fc.oneof(fc.nat(100), fc.nat(30_000_000)),
    wait: orUnknown(seconds),
    runtime: orUnknown(seconds),
    processors: orUnknown(fc.integer({ min: 1, max: 70 })),
    requestedTime: orUnknown(seconds),
    status: fc.constantFrom(0, 1, 5, -1),
    user: orUnknown(fc.nat(4)),
  }),
  { minLength: 1, maxLength: 40 },
);

/** Each row as an object, without its unknown fields. */
export function records({ jobs }) {
  const columns = Object.keys(jobs.columns).map((name) => [name, cells(jobs, name)]);
  return Array.from({ length: jobs.count }, (_, row) =>
    Object.fromEntries(
      columns.map(([name, values]) => [name, values[row]]).filter(([, cell]) => cell !== null),
    ),
  );
}

export const recordsIn = async (content, settings) =>
  records(await openTrace({ file: content }, { settings }));

/** The rows that are neither in the dataset nor counted under a reason. */
export function rowsLost({ jobs, info: { rows } }) {
  return [...rows.folded, ...rows.leftOut].reduce(
    (left, { count }) => left - count,
    rows.read - jobs.count,
  );
}

export function removeRun(workspace, label) {
  const { computed, rules, runs } = workspace.state;
  const setting = { computed, rules, runs: runs.filter((each) => each.label !== label) };
  return new LiveWorkspace(workspace).apply(setting);
}

/** Carries out a plan as the page does, and adds each result that it gives. */
export const runInParts = (workspace, plan, compute, onResult = () => {}) =>
  executePlan(workspace, plan, compute, {
    onProgress() {},
    onResult: (done, result) => onResult(addRun(workspace, done, result)),
  });
