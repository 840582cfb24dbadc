import { counted, listed } from "../../trace/format";
import { overwriteStored, useAutosave } from "../state/autosave";
import { askAbout, useConsent } from "../state/consent";
import { resumeRuns } from "../state/sync";
import { useWork, waitingRuns } from "../state/traces";
import { applyUpdate, postponeUpdate, useUpdate } from "../state/updates";
import { Banner } from "./Banner";
import { UnopenedSources } from "./UnopenedSources";

const CONFLICT_ACTIONS = {
  "Load what is stored": () => location.reload(),
  "Store this tab's work": overwriteStored,
};

/** What the project needs from the user: a source, or a decision about storage, runs or a version. */
export function Banners() {
  const warning = useAutosave((autosave) => autosave.warning);
  const halted = useAutosave((autosave) => autosave.halted);
  return (
    <>
      {warning && <Banner actions={halted ? CONFLICT_ACTIONS : {}}>{warning}</Banner>}
      <NewVersion />
      <UnopenedSources />
      <CancelledRuns />
      <RefusedCode />
    </>
  );
}

function NewVersion() {
  const { offer } = useUpdate();
  if (offer === "taken") return <Banner actions={{}}>Updating. The tab will reload.</Banner>;
  if (offer === "held") {
    const anyway = () => applyUpdate({ evenIfUnsaved: true });
    return (
      <Banner actions={{ "Update anyway": anyway, "Not now": postponeUpdate }}>
        This tab's work is not stored, so updating would lose it. Use Save project first.
      </Banner>
    );
  }
  return (
    offer && (
      <Banner actions={{ Update: () => applyUpdate(), "Not now": postponeUpdate }}>
        A new version of Queuelore is ready. Updating reloads this tab, and keeps your work.
      </Banner>
    )
  );
}

function RefusedCode() {
  const refused = useConsent((consent) => consent.refused);
  if (refused.size === 0) return null;
  async function review() {
    if (await askAbout([...refused].map(([text, name]) => [name, text]))) resumeRuns();
  }
  return (
    <Banner actions={{ "Read the code": review }}>
      The results that need {listed.format(new Set(refused.values()))} are not made, since you have
      not agreed to run that code.
    </Banner>
  );
}

function CancelledRuns() {
  const count = useWork(
    ({ open }) =>
      open.flatMap((trace) => waitingRuns(trace).filter((run) => trace.stalled.get(run) === ""))
        .length,
  );
  if (count === 0) return null;
  return (
    <Banner actions={{ [count > 1 ? "Restore them" : "Restore it"]: resumeRuns }}>
      {counted(count, "saved run has", "saved runs have")} no result yet. The project still holds{" "}
      {count > 1 ? "their" : "its"} settings.
    </Banner>
  );
}
