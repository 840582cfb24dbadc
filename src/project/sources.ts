import type { Member } from "../formats/import";
import { sha256 } from "../math/hashes";
import type { SavedFile } from "./saved";

/** The files that a dataset's members are in, each with the entries used if it is an archive. */
export function filesUsed<File extends Pick<SavedFile, "entries">>(
  files: File[],
  members: Member[],
): File[] {
  return files.flatMap((file, i) => {
    const entries = members.filter((member) => member.file === i).map(({ entry }) => entry);
    return entries.length > 0 ? { ...file, entries: entries[0] ? entries : undefined } : [];
  });
}

/** A whole file's own hash, and otherwise one over the files and their entries, in any order. */
export async function sourceId(files: SavedFile[]): Promise<string> {
  if (files.length === 1 && !files[0].entries) return files[0].sha256;
  const parts = files.map(({ sha256, entries = [] }) =>
    JSON.stringify([sha256, ...entries.toSorted()]),
  );
  return sha256([parts.sort().join("\n")]);
}
