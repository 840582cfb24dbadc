import "@fontsource-variable/inter/wght.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { setCodeGate } from "../workers/sandbox-frame";
import { App } from "./shell/App";
import { startAutosave } from "./state/autosave";
import { requireConsent } from "./state/consent";
import { watchForCrashes } from "./state/handover";
import { startRequests } from "./state/requests";
import { startSync } from "./state/sync";
import { workOffline } from "./state/updates";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/tables.css";
import "./styles/views.css";
import "./styles/explore.css";
import "./styles/clusters.css";
import "./styles/code.css";
import "./styles/figures.css";
import "./styles/import.css";
import "./styles/report.css";
import "./styles/studies.css";
import "./styles/narrow.css";

setCodeGate(requireConsent);
watchForCrashes();
startSync();
startRequests();
startAutosave();
// This fails over plain HTTP from another machine, say. The page then works online only.
if (import.meta.env.PROD) workOffline().catch(console.warn);

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
