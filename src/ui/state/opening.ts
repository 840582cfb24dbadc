import { addProject, filesOfSource } from "../../project/document";
import type { GivenFile } from "../../project/loader";
import { SAMPLE_ID } from "../../project/sample-ids";
import type { SavedSource } from "../../project/saved";
import { messageOf } from "../../trace/errors";
import { isModule } from "../../trace/method-names";
import { exporter } from "../../workers/client";
import { placeCluster } from "./cluster";
import { type Action, change, currentDocument, newAction } from "./history";
import { addModules } from "./modules";
import { announce, dismiss, notify } from "./notices";
import { readFiles, readSample, withHashes } from "./reading";
import { useRoute } from "./route";
import { placeSideTables } from "./side-tables";
import {
  addDatasets,
  cacheFiles,
  newAmong,
  resumeSources,
  showFirst,
  unopenedSources,
} from "./sources";
import { joinToStudy, takeTables } from "./studies";
import { synced } from "./sync";

/** Opens traces and projects as one undo step. Projects go first, so their traces are recognised. */
export async function openFiles(files: GivenFile[]): Promise<void> {
  dismiss();
  if (files.length === 0) return notify("There is no file in what was opened.");
  const action = newAction(`Open ${files.length === 1 ? files[0].name : `${files.length} files`}`);
  const others: GivenFile[] = [];
  // A folder may hold any scripts, so only a file that was given by itself is taken for a module.
  const modules = files.filter(({ name }) => isModule(name) && !name.includes("/"));
  for (const file of files)
    if (!modules.includes(file) && !(await openIfProject(file, action))) others.push(file);
  await addModules(modules, action);
  const left = await giveToUnopened(others, action);
  if (left.length === 0) return;
  // A file with the name of a missing source uses that source's settings, even if it has changed.
  const { settings } =
    unopenedSources().find((source) =>
      filesOfSource(source).some(({ name }) => name === left[0].name),
    ) ?? {};
  // On the report's page, a table of accounts or nodes is one to join.
  const read = await readFiles(left, {
    settings,
    findsCluster: useRoute.getState().view !== "report" || undefined,
  });
  const described = read.find(({ info }) => info.cluster);
  const datasets = read.filter((dataset) => dataset !== described);
  const taken = await takeTables(datasets, action);
  const kept = datasets.filter((dataset) => !taken.includes(dataset));
  await addDatasets(newAmong(kept), action, settings);
  const ids = kept.map(({ id }) => id);
  if (!joinToStudy(ids, taken.length > 0, action)) showFirst(await placeSideTables(ids, action));
  await placeCluster(described, ids, action);
}

export async function openSample(): Promise<void> {
  dismiss();
  const datasets = await readSample(SAMPLE_ID);
  await addDatasets(newAmong(datasets), newAction("Open the sample"));
  showFirst(datasets.map(({ id }) => id));
}

async function openIfProject({ name, content }: GivenFile, action: Action): Promise<boolean> {
  try {
    const opened = await exporter.openProject(name, content);
    if (!opened) return false;
    const before = currentDocument();
    cacheFiles([...opened.traces].map(([sha256, content]) => ({ sha256, content })));
    change(action, addProject(opened.project));
    const affectsOpenWork =
      before.figures.length > 0 ||
      [before.reports, before.tables, before.modules].some(
        (own) => Object.keys(own ?? {}).length > 0,
      ) ||
      before.sources.some(
        ({ sha256, rules, runs, computed = [] }) =>
          rules.length + runs.length + computed.length > 0 &&
          opened.project.sources.some((source) => source.sha256 === sha256),
      );
    if (affectsOpenWork) {
      announce(
        `${name} was added to the open work. Its figures follow yours. Its rules, runs, reports, modules and study tables replace those that you had for the same trace or name. Undo takes all that back.`,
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
  const hashedFiles = await withHashes(likely, "Comparing files with the project");
  if (!hashedFiles) return [];
  const needs = (source: SavedSource, { sha256 }: { sha256: string }) =>
    filesOfSource(source).some((file) => file.sha256 === sha256);
  const needed = hashedFiles.filter((file) => unopened.some((source) => needs(source, file)));
  const served = unopened
    .filter((source) => needed.some((file) => needs(source, file)))
    .map(({ sha256 }) => sha256);
  cacheFiles(needed);
  await resumeSources(served, action);
  const { active } = currentDocument();
  if (!served.some((id) => id === active)) showFirst(await placeSideTables(served, action));
  return files.filter(({ content }) => !needed.some((file) => file.content === content));
}
