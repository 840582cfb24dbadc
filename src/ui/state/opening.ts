import { addProject, filesOfSource } from "../../project/document";
import type { GivenFile } from "../../project/loader";
import type { SavedSource } from "../../project/saved";
import { messageOf } from "../../trace/errors";
import { exporter } from "../../workers/client";
import { type Action, begin, change, currentDocument } from "./history";
import { announce, dismiss, notify } from "./notices";
import { hashed, readFiles, readSample } from "./reading";
import { placeSideTables } from "./side-tables";
import { admit, holdFiles, newAmong, resumeSources, showFirst, unopenedSources } from "./sources";
import { joinToStudy, takeTables } from "./studies";
import { synced } from "./sync";

/** Opens traces and projects, as one step. Projects go first, so that the traces dropped with them are recognised. */
export async function openFiles(files: GivenFile[]): Promise<void> {
  dismiss();
  if (files.length === 0) return notify("There is no file in what was opened.");
  const action = begin(`Open ${files.length === 1 ? files[0].name : `${files.length} files`}`);
  const others: GivenFile[] = [];
  for (const file of files) if (!(await openIfProject(file, action))) others.push(file);
  const left = await giveToUnopened(others, action);
  if (left.length === 0) return;
  // A file that has changed since the project was saved is still to be read as it was.
  const { settings } =
    unopenedSources().find((source) =>
      filesOfSource(source).some(({ name }) => name === left[0].name),
    ) ?? {};
  const datasets = await readFiles(left, { settings });
  const taken = await takeTables(datasets, action);
  const kept = datasets.filter((dataset) => !taken.includes(dataset));
  await admit(newAmong(kept), action, settings);
  const ids = kept.map(({ id }) => id);
  if (!joinToStudy(ids, taken.length > 0, action)) showFirst(placeSideTables(ids, action));
}

export async function openSample(): Promise<void> {
  dismiss();
  const datasets = await readSample();
  await admit(newAmong(datasets), begin("Open the sample"));
  showFirst(datasets.map(({ id }) => id));
}

async function openIfProject({ name, content }: GivenFile, action: Action): Promise<boolean> {
  try {
    const opened = await exporter.openProject(name, content);
    if (!opened) return false;
    const before = currentDocument();
    holdFiles([...opened.traces].map(([sha256, content]) => ({ sha256, content })));
    change(action, addProject(opened.project));
    const isOverWork =
      before.figures.length > 0 ||
      [before.reports, before.tables].some((own) => Object.keys(own ?? {}).length > 0) ||
      before.sources.some(
        ({ sha256, rules, runs, computed = [] }) =>
          rules.length + runs.length + computed.length > 0 &&
          opened.project.sources.some((source) => source.sha256 === sha256),
      );
    if (isOverWork) {
      announce(
        `${name} was added to the open work. Its figures follow yours. Its rules, runs, reports and study tables replace those that you had for the same trace or name. Undo takes all that back.`,
      );
    }
    await synced();
  } catch (error) {
    const message = messageOf(error);
    notify(message.startsWith(name) ? message : `Could not read ${name}. ${message}`);
  }
  return true;
}

/** Gives the sources that are not open the files that they need, and returns the other files. */
async function giveToUnopened(files: GivenFile[], action: Action): Promise<GivenFile[]> {
  const unopened = unopenedSources();
  const sizes = unopened.flatMap(filesOfSource).map(({ size }) => size);
  const likely = files.filter(({ content }) => sizes.includes(content.size));
  if (likely.length === 0) return files;
  const held = await hashed(likely, "Comparing files with the project");
  if (!held) return [];
  const needs = (source: SavedSource, { sha256 }: { sha256: string }) =>
    filesOfSource(source).some((file) => file.sha256 === sha256);
  const needed = held.filter((file) => unopened.some((source) => needs(source, file)));
  const served = unopened
    .filter((source) => needed.some((file) => needs(source, file)))
    .map(({ sha256 }) => sha256);
  holdFiles(needed);
  await resumeSources(served, action);
  const { active } = currentDocument();
  if (!served.some((id) => id === active)) showFirst(placeSideTables(served, action));
  return files.filter(({ content }) => !needed.some((file) => file.content === content));
}
