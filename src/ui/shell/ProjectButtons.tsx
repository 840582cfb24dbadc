import { create } from "zustand";
import { writeProject } from "../../project/project-file";
import { exporter } from "../../workers/client";
import { ActionMenu } from "../components/ActionMenu";
import { download } from "../components/download";
import { Sheet } from "../components/Sheet";
import { ExportDialog } from "../figures/ExportDialog";
import { Tray } from "../figures/Tray";
import { useAutosave } from "../state/autosave";
import { currentDocument, useDocument } from "../state/history";
import { notify } from "../state/notices";
import { useExporting } from "../state/pins";
import { closeEverything } from "../state/sources";
import { asTask } from "../state/tasks";
import { useWork } from "../state/traces";
import { chooseFiles } from "./FileInput";

type Shown = "tray" | "question";

/** Kept outside the component, which is remounted when a trace has been read. */
const useSheet = create<{ shown?: Shown }>(() => ({}));
const setShown = (shown?: Shown) => useSheet.setState({ shown });
const hide = () => setShown();

async function saveProject() {
  const text = writeProject(currentDocument());
  download(new Blob([text], { type: "application/json" }), "project.queuelore.json");
}

async function saveWithTraces() {
  const zip = await asTask("Zipping the project", "export", () =>
    exporter.zipProject(currentDocument(), useWork.getState().files),
  );
  if (zip) download(zip, "project.queuelore.zip");
}

/** The tray of figures, and the project's menu. */
export default function ProjectButtons() {
  const pinCount = useDocument(({ figures }) => figures.length);
  const editing = useExporting((state) => state.editing);
  const saving = useAutosave(({ busy }) => busy);
  const { shown } = useSheet();
  const actions = [
    { label: "Open a trace or project", run: chooseFiles },
    { label: "Save project", run: saveProject },
    { label: "Save project with its traces", run: saveWithTraces },
    { label: "New project", run: () => setShown("question") },
  ];
  return (
    <div className="row" aria-busy={saving}>
      <button type="button" className="button" onClick={() => setShown("tray")}>
        Figures ({pinCount})
      </button>
      <ActionMenu className="button" label="Project" actions={actions}>
        Project
      </ActionMenu>
      {shown === "tray" && <Tray onClose={hide} />}
      {editing && <ExportDialog editing={editing} />}
      {shown === "question" && (
        <Sheet title="Start a new project?" onClose={hide}>
          <p>
            This closes every trace, and removes the rules and pinned figures from this browser. It
            cannot be undone.
          </p>
          <div className="row">
            <button
              type="button"
              className="button primary"
              onClick={() => saveProject().then(closeEverything).then(hide, notify)}
            >
              Save the project first
            </button>
            <button
              type="button"
              className="button"
              onClick={() => {
                hide();
                closeEverything();
              }}
            >
              Discard it
            </button>
          </div>
        </Sheet>
      )}
    </div>
  );
}
