import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import type { Preview } from "../../workers/client";
import { notify } from "../state/notices";

const TITLES = { caption: "Caption", methods: "Methods", latex: "LaTeX", bibtex: "BibTeX" };

/** The caption, methods text, LaTeX and BibTeX, ready to copy. */
export function Texts({ texts }: { texts: Preview["texts"] }) {
  const tabs = Object.entries(TITLES).map(([key, title]) => ({
    title,
    text: texts[key as keyof typeof TITLES],
  }));
  return (
    <Tabs className="texts">
      <TabList aria-label="Texts" className="row">
        {tabs.map(({ title }) => (
          <Tab key={title} id={title}>
            {title}
          </Tab>
        ))}
      </TabList>
      {tabs.map(({ title, text }) => (
        <TabPanel key={title} id={title}>
          <textarea
            aria-label={title}
            readOnly
            value={text}
            placeholder="It uses no published method."
          />
          <button
            type="button"
            className="link"
            onClick={() => navigator.clipboard.writeText(text).catch(notify)}
          >
            Copy text
          </button>
        </TabPanel>
      ))}
    </Tabs>
  );
}
