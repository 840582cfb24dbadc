import type { ChangeEvent } from "react";
import { chosenFiles } from "../import/dropped-files";
import { notify } from "../state/notices";
import { openFiles } from "../state/opening";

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
