import { Sheet } from "../components/Sheet";
import type { CodeQuestion } from "../state/consent";

/** Characters that hide or reorder text are written out, so that what is read is what runs. */
const visible = (text: string) =>
  text.replace(
    /(?![\n\t]|\r\n)[\p{C}\u2028\u2029]/gu,
    (each) => `⟨U+${each.codePointAt(0)?.toString(16).toUpperCase()}⟩`,
  );

export default function ConsentSheet({
  question: { modules, answer },
}: {
  question: CodeQuestion;
}) {
  return (
    <Sheet title="Run this project's code?" size="wide" onClose={() => answer(false)}>
      <p>
        Some of the project's results need the code below, which you have not run in this browser.
        It would run in a sandbox, with no network and no access to your stored work. It decides
        those results, so read it first.
      </p>
      {modules.map(([name, text]) => (
        <section key={name} className="stack" aria-label={name}>
          <h3>{name}</h3>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <pre className="code-listing" tabIndex={0}>
            {visible(text)}
          </pre>
        </section>
      ))}
      <div className="row">
        <button type="button" className="button" onClick={() => answer(false)}>
          Do not run it
        </button>
        <button type="button" className="button primary" onClick={() => answer(true)}>
          Run this code
        </button>
      </div>
    </Sheet>
  );
}
