import type { ChangeEvent } from "react";
import { CLUTTER } from "../../formats/signatures";
import type { GivenFile } from "../../project/loader";
import { notify } from "../state/notices";
import { openFiles } from "../state/opening";

const inOrder = (files: GivenFile[]) =>
  files
    .filter(({ name }) => !name.includes("/") || !CLUTTER.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1));

/** A file that was chosen with its folder is named by its path. */
function chosenFiles(files: FileList): GivenFile[] {
  return inOrder(
    Array.from(files, (file) => ({ name: file.webkitRelativePath || file.name, content: file })),
  );
}

/** Includes the contents of dropped folders. It must be called during the drop event. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<GivenFile[]> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosenFiles(files);
  return inOrder((await Promise.all(entries.map(filesIn))).flat());
}

async function filesIn(entry: FileSystemEntry): Promise<GivenFile[]> {
  if (entry.isFile) {
    const content = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ name: entry.fullPath.slice(1), content }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: GivenFile[] = [];
  // Each call gives only some of a large folder's entries.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return files;
    files.push(...(await Promise.all(some.map(filesIn))).flat());
  }
}

const FILES = "files";

export function chooseFiles(): void {
  document.getElementById(FILES)?.click();
}

export function chooseFolder(): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    webkitdirectory: true,
  });
  input.addEventListener("change", () => openChosen(input));
  input.click();
}

function openChosen(input: HTMLInputElement): void {
  if (input.files) openFiles(chosenFiles(input.files)).catch(notify);
  // Otherwise choosing the same file again would do nothing.
  input.value = "";
}

export function FileInput() {
  return (
    <input
      id={FILES}
      type="file"
      multiple
      hidden
      onChange={({ target }: ChangeEvent<HTMLInputElement>) => openChosen(target)}
    />
  );
}
