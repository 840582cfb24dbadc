import {
  composeEdits,
  filesOfSource,
  pinsUsing,
  removeSource,
  replaceSource,
} from "../../project/document";
import type { SavedSource } from "../../project/saved";
import { counted } from "../../trace/format";
import { change, useDocument } from "../state/history";
import { resumeSources } from "../state/sources";
import { useTasks } from "../state/tasks";
import { hasAllFiles, isReadable, useWork } from "../state/traces";
import { Banner } from "./Banner";
import { chooseFiles } from "./FileInput";

const NAMES_SHOWN = 4;

function listed(names: string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
  return names.slice(0, NAMES_SHOWN).join(", ") + more;
}

/** Banners for the sources that cannot open without the user, one for each cause. */
export function UnopenedSources() {
  const work = useWork();
  const document = useDocument((present) => present);
  const isOpening = useTasks(({ tasks }) => tasks.some(({ topic }) => topic === "open"));
  const unopened = document.sources.filter((source) => !isReadable(source, work));
  const openWithSameName = ({ name }: SavedSource) =>
    work.open.findLast(({ info, dropped }) => info.name === name && dropped);
  const causeOf = (source: SavedSource) => {
    if (openWithSameName(source)) return "changed";
    if (!hasAllFiles(source, work)) return "absent";
    return source.closed ? "closed" : `${work.paused.get(source.sha256)}`;
  };
  if (isOpening) return null;

  return [...new Set(unopened.map(causeOf))].map((cause) => {
    const sources = unopened.filter((source) => causeOf(source) === cause);
    const ids = sources.map(({ sha256 }) => sha256);
    const names = listed(sources.map(({ name }) => name));
    const files = sources.flatMap(filesOfSource).filter(({ sha256 }) => !work.files.has(sha256));
    const needed = listed(files.map(({ name, size }) => `${name} (${counted(size, "byte")})`));
    const it = sources.length > 1 || (cause === "absent" && files.length > 1) ? "them" : "it";
    const figures = new Set(ids.flatMap((id) => pinsUsing(document, id))).size;
    const remove = {
      [figures > 0 ? `Remove ${it} and ${counted(figures, "figure")}` : `Forget ${it}`]: () =>
        change(`Remove ${names}`, composeEdits(...ids.map(removeSource))),
    };
    const resume = () => resumeSources(ids);

    if (cause === "changed") {
      const edits = sources.map((source) =>
        replaceSource(source.sha256, openWithSameName(source)?.id ?? ""),
      );
      const actions = {
        "Open the original": sources.every((each) => hasAllFiles(each)) ? resume : chooseFiles,
        "Use the changed file": () => change(`Use the changed ${names}`, composeEdits(...edits)),
      };
      return (
        <Banner key={cause} actions={{ ...actions, ...remove }}>
          The project needs {needed || names}. The open file of that name has changed since: its
          SHA-256 differs.
        </Banner>
      );
    }
    const text =
      cause === "absent"
        ? `The project needs ${needed}. Drop ${it} on the page.`
        : cause === "closed"
          ? `The project needs ${names}, which you have closed.`
          : `${names} ${sources.length > 1 ? "are" : "is"} not open, because ${cause}. Your rules, runs and figures are kept.`;
    const open = { [`Open ${it}`]: cause === "absent" ? chooseFiles : resume };
    return (
      <Banner key={cause} actions={{ ...open, ...remove }}>
        {text}
      </Banner>
    );
  });
}
