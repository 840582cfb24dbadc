import { useState } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { notify } from "../state/notices";
import { EXPORT_COMMANDS, SLURM_SCRIPT } from "./export-commands";

function Command({ text }: { text: string }) {
  const [isCopied, setIsCopied] = useState(false);
  return (
    <>
      <code>{text}</code>
      <button
        type="button"
        className="button end"
        onClick={() => navigator.clipboard.writeText(text).then(() => setIsCopied(true), notify)}
      >
        {isCopied ? "Copied" : "Copy"}
      </button>
    </>
  );
}

/** How to get a log out of each scheduler. */
export function ExportCommands() {
  const commands = Object.entries(EXPORT_COMMANDS);
  return (
    <Tabs className="texts commands">
      <div className="row">
        <h2>Get your cluster's log</h2>
        <TabList aria-label="Schedulers" className="row">
          {commands.map(([scheduler]) => (
            <Tab key={scheduler} id={scheduler}>
              {scheduler}
            </Tab>
          ))}
        </TabList>
      </div>
      {commands.map(([scheduler, command]) => (
        <TabPanel key={scheduler} id={scheduler} className="card row">
          <Command text={command} />
        </TabPanel>
      ))}
    </Tabs>
  );
}

export function SlurmScript() {
  return (
    <div className="commands">
      <h2>Run this on a Slurm cluster, and drop the folder slurm-export here</h2>
      <div className="card row">
        <Command text={SLURM_SCRIPT} />
      </div>
    </div>
  );
}
