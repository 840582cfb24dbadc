import { useState } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { notify } from "../state/notices";
import { EXPORT_COMMANDS } from "./export-commands";

/** How to get a log out of each scheduler. */
export function ExportCommands() {
  const [copied, setCopied] = useState<string>();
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
          <code>{command}</code>
          <button
            type="button"
            className="button end"
            onClick={() =>
              navigator.clipboard.writeText(command).then(() => setCopied(scheduler), notify)
            }
          >
            {copied === scheduler ? "Copied" : "Copy"}
          </button>
        </TabPanel>
      ))}
    </Tabs>
  );
}
