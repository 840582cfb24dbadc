import type { InputFile } from "../formats/read-file";
import { CLUTTER } from "../formats/signatures";
import { type Chunks, chunksOf, storedBlob } from "../formats/streams";
import { InputError, UsageError } from "../trace/errors";

/** A path, a Blob or a File. In a path, `-` is standard input. */
export type Source = string | Blob;

/** Loads Node's modules on demand, so that a browser bundle needs none of them. */
export function disk() {
  if (!globalThis.process?.getBuiltinModule)
    throw new UsageError("A path can be read only under Node. Give a File or a Blob.");
  return { ...process.getBuiltinModule("node:path"), fs: process.getBuiltinModule("node:fs") };
}

export const nameOf = (source: Source) =>
  typeof source === "string"
    ? source === "-"
      ? "Standard input"
      : source
    : (source as File).name || "The data";

const REASONS: Record<string, string> = {
  ENOENT: "it does not exist",
  EISDIR: "it is a folder",
  ENOTDIR: "part of its path is a file",
  EEXIST: "a file of that name is in the way",
  EACCES: "permission is refused",
  EPERM: "permission is refused",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  ENAMETOOLONG: "its name is too long",
  EADDRINUSE: "another program is using it",
};

/** Why the system refused a file or a port, to follow a colon. An error with no code is thrown again. */
export function reasonOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (!code) throw error;
  return REASONS[code] ?? `the system gave the error ${code}`;
}

const UNREADABLE: Record<string, string> = {
  ENOENT: "does not exist. Check the path.",
  EISDIR: "is a folder. Name a file in it.",
  EACCES: "may not be read. Check its permissions.",
};

export async function* contentOf(source: Source): Chunks {
  if (typeof source !== "string") return yield* chunksOf(source.stream());
  const { fs } = disk();
  try {
    yield* source === "-" ? process.stdin : fs.createReadStream(source, { highWaterMark: 2 ** 20 });
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new InputError(UNREADABLE[code] ?? `cannot be read: ${reasonOf(error)}.`);
  }
}

const statOf = (source: Source) =>
  typeof source === "string" && source !== "-"
    ? disk()
        .fs.promises.stat(source)
        .catch(() => undefined)
    : undefined;

export async function fileAt(source: Source): Promise<InputFile> {
  const file = { name: nameOf(source), content: () => contentOf(source) };
  if (typeof source !== "string") return { ...file, stored: storedBlob(source) };
  const stat = await statOf(source);
  if (!stat?.isFile()) return file;
  async function read(from: number, to: number) {
    const handle = await disk().fs.promises.open(source as string);
    try {
      const { buffer, bytesRead } = await handle.read(
        new Uint8Array(to - from),
        0,
        to - from,
        from,
      );
      return bytesRead < to - from ? buffer.buffer.slice(0, bytesRead) : buffer.buffer;
    } finally {
      await handle.close();
    }
  }
  return { ...file, stored: { size: stat.size, read } };
}

/** A file, standard input, or all that is in a folder. */
export async function filesAt(source: Source): Promise<(InputFile & { isInFolder: boolean })[]> {
  const isInFolder = Boolean((await statOf(source))?.isDirectory());
  const sources = isInFolder ? await pathsIn(source as string) : [source];
  return Promise.all(sources.map(async (each) => ({ ...(await fileAt(each)), isInFolder })));
}

async function pathsIn(folder: string): Promise<string[]> {
  const { fs, join, relative, sep } = disk();
  const entries = await fs.promises
    .readdir(folder, { recursive: true, withFileTypes: true })
    .catch((error: Error) => {
      throw new InputError(`${folder} cannot be read: ${reasonOf(error)}.`);
    });
  const paths = entries
    .filter((entry) => entry.isFile() || entry.isSymbolicLink())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => !CLUTTER.test(relative(folder, path).replaceAll(sep, "/")));
  if (paths.length === 0)
    throw new InputError(`${folder} is a folder with no file in it. Check the path.`);
  return paths.sort();
}
