import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import type { InputFile } from "../formats/import";
import { CLUTTER } from "../formats/signatures";
import type { Chunks } from "../formats/streams";
import { InputError } from "../trace/errors";
import { reasonOf } from "./system-errors";

const UNREADABLE: Record<string, string> = {
  ENOENT: "does not exist. Check the path.",
  EISDIR: "is a folder. Name a file in it.",
  EACCES: "may not be read. Check its permissions.",
};

export async function* contentOf(path: string): Chunks {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 20 });
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new InputError(UNREADABLE[code] ?? `cannot be read: ${reasonOf(error)}.`);
  }
}

/** A file, standard input, or all that is in a folder. */
export async function filesAt(path: string): Promise<(InputFile & { isInFolder: boolean })[]> {
  const isFolder = path !== "-" && (await stat(path).catch(() => undefined))?.isDirectory();
  const paths = isFolder ? await pathsIn(path) : [path];
  return paths.map((each) => ({
    name: each === "-" ? "Standard input" : each,
    content: () => contentOf(each),
    isInFolder: Boolean(isFolder),
  }));
}

async function pathsIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch(
    (error: Error) => {
      throw new InputError(`${folder} cannot be read: ${reasonOf(error)}.`);
    },
  );
  const paths = entries
    .filter((entry) => entry.isFile() || entry.isSymbolicLink())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => !CLUTTER.test(relative(folder, path).replaceAll(sep, "/")));
  if (paths.length === 0)
    throw new InputError(`${folder} is a folder with no file in it. Check the path.`);
  return paths.sort();
}
