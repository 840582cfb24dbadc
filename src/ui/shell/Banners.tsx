import { counted } from "../../result/format";
import { filesOfSource } from "../../result/saved-files";
import type { SavedSource } from "../../workers/client";
import { overwriteStored, useAutosave } from "../state/autosave";
import { record } from "../state/history";
import { notify } from "../state/notices";
import { adopt, dropSource, openSample } from "../state/opening";
import { useTasks } from "../state/tasks";
import { heldFiles, usesSource, useWork } from "../state/traces";
import { postponeUpdate, takeUpdate, useUpdate } from "../state/updates";
import { chooseFiles } from "./FileInput";

const FILES_NAMED = 4;

/** What the project needs from the user: a source, or a decision about storage or a version. */
export function Banners() {
  const { warning, halted } = useAutosave();
  const missing = useWork((work) => work.missing);
  const isOpening = useTasks(({ tasks }) =>
    tasks.some(({ topic }) => /^open$| restore$/.test(topic)),
  );
  return (
    <>
      {warning && (
        <Banner
          text={warning}
          actions={
            halted
              ? {
                  "Load what is stored": () => location.reload(),
                  "Store this tab's work": overwriteStored,
                }
              : {}
          }
        />
      )}
      <NewVersion />
      {!isOpening && missing.map((source) => <MissingSource key={source.sha256} source={source} />)}
    </>
  );
}

function NewVersion() {
  const { offer } = useUpdate();
  if (!offer) return null;
  if (offer === "held") {
    return (
      <Banner
        text="This tab's work is not stored, so updating would lose it. Use Save project first."
        actions={{
          "Update anyway": () => takeUpdate({ evenIfUnsaved: true }),
          "Not now": postponeUpdate,
        }}
      />
    );
  }
  return (
    <Banner
      text="A new version of Queuelore is ready. Updating reloads this tab, and keeps your work."
      actions={{ Update: () => takeUpdate(), "Not now": postponeUpdate }}
    />
  );
}

function MissingSource({ source }: { source: SavedSource }) {
  const work = useWork();
  const { open, pins } = work;
  const { name, sha256 } = source;
  const itself = open.find(({ id }) => id === sha256);
  const changed = open.findLast(({ info, adopted }) => info.name === name && !adopted);
  const figures = pins.filter(usesSource(sha256)).length;
  const drop = {
    [figures > 0 && !itself ? `Remove it and ${counted(figures, "figure")}` : "Forget it"]: () =>
      dropSource(source),
  };
  if (itself) {
    return (
      <Banner
        text={`The saved rules and runs of ${name} have not been restored.`}
        actions={{ "Restore them": () => adopt(sha256, source).catch(notify), ...drop }}
      />
    );
  }
  const held = heldFiles(work);
  const absent = filesOfSource(source).filter((file) => !held.has(file.sha256));
  const listed = absent
    .slice(0, FILES_NAMED)
    .map((file) => `${file.name} (${counted(file.size, "byte")})`);
  const more = absent.length > FILES_NAMED ? ` and ${absent.length - FILES_NAMED} more` : "";
  const needed = `The project needs ${listed.join(", ") || name}${more}.`;
  const find = { "Open it": sha256 === "sample" ? openSample : chooseFiles };
  if (!changed)
    return <Banner text={`${needed} Drop it on the page.`} actions={{ ...find, ...drop }} />;
  return (
    <Banner
      text={`${needed} The open file of that name has changed since: its SHA-256 differs.`}
      actions={{
        "Open the original": chooseFiles,
        "Use the changed file": () => {
          record({ pins: true, rulesOf: [changed] });
          return adopt(changed.id, source).catch(notify);
        },
        ...drop,
      }}
    />
  );
}

function Banner({ text, actions }: { text: string; actions: Record<string, () => unknown> }) {
  return (
    <div className="banner row" role="alert">
      <p>{text}</p>
      {Object.entries(actions).map(([label, run]) => (
        <button key={label} type="button" className="button" onClick={run}>
          {label}
        </button>
      ))}
    </div>
  );
}
