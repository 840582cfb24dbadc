import { inMebibytes, LIMITS } from "../formats/limits";
import { collect } from "../formats/streams";
import { type NamedContent, zipOf } from "../formats/write/zip";
import { InputError } from "../trace/errors";
import { fileStem } from "../trace/format";
import { filesOfSource } from "./document";
import { readProject, writeProject } from "./project-file";
import type { Document, Project } from "./saved";

const PROJECT_ENTRY = /(^|\/)project\.json$/;
/** Tells a project from a trace in JSON, even if some tool has sorted its keys. */
const PROJECT_MARK = /"queuelore-project"|"(madeWith|panels)"\s*:/;
const HEAD_BYTES = 4096;

export interface OpenedProject {
  project: Project;
  /** By hash, the files that were zipped with it. */
  traces: Map<string, Blob>;
}

/** Whether a file begins as a project does, and in which form. */
async function formOf(file: Blob): Promise<"zip" | "json" | undefined> {
  const head = await file.slice(0, HEAD_BYTES).text();
  if (head.startsWith("PK\x03\x04")) return /project\.json|traces\//.test(head) ? "zip" : undefined;
  return head.trimStart().startsWith("{") && PROJECT_MARK.test(head) ? "json" : undefined;
}

/** Unpacks nothing. */
export async function isProjectFile(file: Blob): Promise<boolean> {
  const form = await formOf(file);
  if (form !== "zip") return form === "json";
  const { entriesOf } = await import("../formats/containers/zip");
  const entries = await entriesOf(file).catch(() => []);
  return entries.some(({ path }) => PROJECT_ENTRY.test(path));
}

/** Undefined if the file does not look like a project, plain or zipped. */
export async function openProject(name: string, file: Blob): Promise<OpenedProject | undefined> {
  const form = await formOf(file);
  if (form !== "json") return form && openZipped(name, file);
  checkSize(name, file.size);
  return { project: readProject(name, await file.text()), traces: new Map() };
}

function checkSize(name: string, bytes: number): void {
  if (bytes <= LIMITS.projectBytes) return;
  throw new InputError(
    `${name} is over the limit of ${inMebibytes(LIMITS.projectBytes)} for a project. Check that it is one.`,
  );
}

async function openZipped(name: string, file: Blob): Promise<OpenedProject | undefined> {
  const { entriesOf } = await import("../formats/containers/zip");
  try {
    const entries = await entriesOf(file);
    const json = entries.find(({ path }) => PROJECT_ENTRY.test(path));
    if (!json) return undefined;
    checkSize(name, json.size);
    const project = readProject(name, await (await collect(json.chunks)).text());
    const traces = new Map<string, Blob>();
    for (const { sha256 } of filesIn(project)) {
      const entry = entries.find(
        ({ path, size }) => path.includes(`traces/${sha256}/`) && size > 0,
      );
      if (entry) traces.set(sha256, await collect(entry.chunks));
    }
    return { project, traces };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${name} is a damaged project: the zip cannot be unpacked. Open another copy of it.`,
    );
  }
}

/** The project's distinct files. Several sources may share one archive. */
function filesIn({ sources }: Document) {
  return [...new Map(sources.flatMap(filesOfSource).map((file) => [file.sha256, file])).values()];
}

export const pathInZip = (name: string, sha256: string) => `traces/${sha256}/${fileStem(name)}`;

export function zipProject(
  content: Document,
  traces: Map<string, Blob>,
  more: NamedContent[] = [],
): Promise<Blob> {
  const packed = filesIn(content).flatMap(({ name, sha256 }) => {
    const trace = traces.get(sha256);
    return trace ? [{ name: pathInZip(name, sha256), content: trace }] : [];
  });
  return zipOf([{ name: "project.json", content: writeProject(content) }, ...more, ...packed]);
}
