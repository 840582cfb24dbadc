import type { ImportSettings } from "../../formats/settings";
import { STATUS_MEANINGS } from "../../formats/settings-schema";
import { counted } from "../../trace/format";
import type { TablePreview } from "../../trace/trace";

interface Props {
  words: NonNullable<TablePreview["statuses"]>;
  /** Requires a meaning for each word that has no default. */
  isAsked: boolean;
  settings: ImportSettings;
  onChange: (settings: ImportSettings) => void;
}

/** A choice of what each word in a log's column of statuses means. */
export function StatusMeanings({ words, isAsked, settings, onChange }: Props) {
  const given = new Map(Object.entries(settings.statuses ?? {}));

  function choose(word: string, meaning: string) {
    const entries = [...given, [word, meaning]].filter(([each]) => meaning || each !== word);
    onChange({ ...settings, statuses: Object.fromEntries(entries) });
  }

  return (
    <fieldset className="fields statuses">
      <legend>What the log's statuses mean</legend>
      {words.map(({ word, rows, defaultMeaning }) => (
        <label key={word} className="field">
          <span title={word}>
            {word} <span className="quiet">({counted(rows, "row")})</span>
          </span>
          <select
            aria-label={`Meaning of ${word}`}
            required={isAsked && !defaultMeaning}
            value={given.get(word) ?? ""}
            onChange={({ target }) => choose(word, target.value)}
          >
            <option value="">{defaultMeaning ? `Read as ${defaultMeaning}` : "Meaning?"}</option>
            {STATUS_MEANINGS.map((meaning) => (
              <option key={meaning}>{meaning}</option>
            ))}
          </select>
        </label>
      ))}
    </fieldset>
  );
}
