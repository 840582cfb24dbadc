import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { version } from "../../../package.json";
import {
  type Experiment,
  InputError,
  type Parameters,
  reasonOf,
  resumeExperiment,
} from "../../index";
import { TERMINAL_OPTIONS } from "../options";

const manifestSchema = z.object({
  madeWith: z.string(),
  analysis: z.string(),
  source: z.string(),
  parameters: z.record(z.string(), z.custom<Parameters[string]>()),
  inputs: z.array(z.object({ name: z.string(), source: z.string() })),
  digest: z.string(),
  runs: z.int().positive(),
  shares: z.int().positive(),
});

/** What is to be computed, and in how many shares. */
export type Manifest = z.output<typeof manifestSchema>;

/** Holds all that one experiment's tasks read and write. docs/command-line.md lists its files. */
export class Folder {
  readonly path: string;
  readonly script: string;
  readonly manifest: string;
  readonly project: string;

  constructor(path: string) {
    this.path = resolve(path);
    this.script = this.file("job.sh");
    this.manifest = this.file("plan.json");
    this.project = this.file("inputs/project.json");
  }

  file = (name: string) => join(this.path, name);
  trace = (sha256: string) => this.file(`inputs/${sha256}`);
  share = (share: number) => this.file(`share-${share}.json`);
  logName = (share: number | string) => `share-${share}.log`;
  failureName = (share: number | string) => `share-${share}.failed`;

  async readManifest(): Promise<Manifest> {
    const text = await textIfAny(this.manifest);
    if (text === undefined)
      throw new InputError(
        `${this.path} has no plan.json. Name a folder that queuelore slurm plan wrote.`,
      );
    const manifest = tryParse(manifestSchema, text);
    if (!manifest) throw new InputError(`${this.manifest} is damaged. Plan the experiment again.`);
    if (manifest.madeWith === version) return manifest;
    throw new InputError(
      `${this.path} was planned by Queuelore ${manifest.madeWith}, and this is ${version}. Use that version, or plan the experiment again.`,
    );
  }

  /** From the folder's own copies of the project and its files. */
  async openExperiment(manifest: Manifest, allowCode?: boolean): Promise<Experiment> {
    const again = "Plan the experiment again.";
    const experiment = await resumeExperiment(manifest, this.project, this.trace, {
      allowCode,
      ...TERMINAL_OPTIONS,
    }).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`The inputs in ${this.path} cannot be used. ${error.message} ${again}`);
    });
    if (experiment.digest === manifest.digest) return experiment;
    throw new InputError(`The plan or the inputs in ${this.path} have been changed. ${again}`);
  }
}

export function textIfAny(path: string): Promise<string | undefined> {
  return readFile(path, "utf8").catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return undefined;
    throw new InputError(`${path} cannot be read: ${reasonOf(error)}.`);
  });
}

export function tryParse<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Readers see the whole file or none, even if the writer is killed or also runs on another node. */
export async function writeAtomically(
  path: string,
  content: string | AsyncIterable<Uint8Array>,
): Promise<void> {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, content, { flush: true });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw new InputError(`Cannot write ${path}: ${reasonOf(error)}.`);
  }
}
