import { pipeline } from "node:stream/promises";
import { groups } from "d3-array";
import {
  ANALYSIS_IDS,
  artefactOf,
  checkRequest,
  counted,
  describeAnalysis,
  listed,
  open,
  projectsAmong,
  replayProject,
  run,
  runProject,
  UsageError,
  type Writing,
} from "../index";
import {
  type Assignments,
  type OpenFlags,
  onWarning,
  openOptionsOf,
  TERMINAL_OPTIONS,
} from "./options";
import { aligned, type OutputFlags, output, save } from "./output";
import { writeAtomically } from "./slurm/folder";

export function listCommand(analysisId?: string): void {
  const questions = () => aligned(ANALYSIS_IDS.map((id) => [id, describeAnalysis(id).question]));
  console.log(analysisId ? details(analysisId) : questions());
}

function details(analysisId: string): string {
  const { question, inputs, parameters, values, columns } = describeAnalysis(analysisId);
  const described = parameters.map(
    (each) =>
      `  ${each.name} (${each.takes}; default ${each.default ?? "unset"})\n      ${each.help}`,
  );
  const section = (title: string, rows: string[][]) =>
    rows.length > 0 ? [`${title}\n${aligned(rows)}`] : [];
  const sections = [
    `${analysisId}: ${question}`,
    ...section("Inputs", Object.entries(inputs)),
    `Parameters\n${described.join("\n")}`,
    ...section(
      "Values",
      Object.entries(values).map(([name, { label }]) => [name, label]),
    ),
    ...section("Job columns", Object.entries(columns)),
  ];
  return sections.join("\n\n");
}

export async function runCommand(
  id: string,
  files: string[],
  flags: OpenFlags &
    OutputFlags & {
      input?: Assignments;
      set?: Assignments;
      report?: string;
      source?: string;
      allowCode?: boolean;
    },
): Promise<void> {
  const parameters = Object.fromEntries(flags.set ?? []);
  if (id === "report" && parameters.notices && !flags.out)
    throw new UsageError("Notices are files. Add --out DIR to say where they go.");
  const byName = groups(flags.input ?? [], ([name]) => name).map(
    ([name, all]) => [name, all.map(([, file]) => file)] as const,
  );
  const [project] = await projectsAmong(files);
  const { report, source, allowCode } = flags;
  if (project) {
    const logs = files.filter((file) => file !== project);
    const inputs = Object.fromEntries(byName);
    const options = {
      ...openOptionsOf(flags),
      logs,
      parameters,
      inputs,
      report,
      source,
      allowCode,
    };
    return output(await runProject(id, project, options), flags);
  }
  if (report ?? source)
    throw new UsageError("--report and --source choose from a project. Name its file too.");
  // A mistyped name should not have to wait for a large file.
  checkRequest(
    id,
    parameters,
    byName.map(([name]) => name),
  );
  const [first] = Object.keys(describeAnalysis(id).inputs);
  const { [first]: more = [], ...inputs } = Object.fromEntries(byName);
  // Joined now, so that --where and --define can use its columns.
  const join = inputs.columns?.slice(0, inputs.other ? 1 : undefined);
  const dataset = await open([...files, ...more], { ...openOptionsOf(flags), analysis: id, join });
  await output(await run(id, dataset, parameters, { inputs, onWarning }), flags);
}

export async function convertCommand(files: string[], flags: OpenFlags & Writing): Promise<void> {
  const dataset = await open(files, openOptionsOf(flags));
  const { to, anonymise, resample } = flags;
  await pipeline(dataset.write({ to, anonymise, resample, onWarning }), process.stdout);
}

interface ProjectFlags {
  out: string;
  input?: Assignments;
  venue?: string;
  allowCode?: boolean;
}

const replayOptionsOf = ({ input = [], venue, allowCode }: ProjectFlags) => ({
  inputs: Object.fromEntries(input),
  venue,
  allowCode,
  ...TERMINAL_OPTIONS,
});

export async function replayCommand(path: string, flags: ProjectFlags): Promise<void> {
  const counts = { figure: 0, table: 0 };
  for await (const { files } of replayProject(path, { ...replayOptionsOf(flags), paper: true })) {
    for (const file of files) await save(flags.out, file);
    const has = (extension: string) => files.some(({ name }) => name.endsWith(extension));
    if (has(".txt")) counts[has(".pdf") ? "figure" : "table"]++;
  }
  const made = Object.entries(counts).flatMap(([noun, count]) =>
    count > 0 ? counted(count, noun) : [],
  );
  console.log(
    made.length > 0
      ? `Wrote ${listed.format(made)} to ${flags.out}`
      : `${path} has no pinned figures.`,
  );
}

export async function artefactCommand(
  path: string,
  flags: ProjectFlags & { logs: boolean },
): Promise<void> {
  const zip = await artefactOf(path, { ...replayOptionsOf(flags), logs: flags.logs });
  await writeAtomically(flags.out, zip.stream());
  console.log(`Wrote ${flags.out}`);
}
