import type { Ambiguity, ImportSettings } from "../../formats/settings";
import { SOURCE_FIELDS, unitsFor } from "../../formats/settings-schema";
import type { TablePreview } from "../../trace/trace";

const UNIT_NAMES: Record<string, string> = {
  s: "seconds",
  min: "minutes",
  h: "hours",
  d: "days",
  ms: "milliseconds",
  us: "microseconds",
  ns: "nanoseconds",
  spreadsheet: "spreadsheet dates",
  B: "bytes",
};

interface Props {
  preview: TablePreview;
  ambiguity?: Ambiguity;
  settings: ImportSettings;
  onChange: (settings: ImportSettings) => void;
}

/** A table's first rows, under a choice of what each column is and of its unit. */
export function ColumnChooser({ preview, ambiguity, settings, onChange }: Props) {
  const { names, rows } = preview;
  const chosen = { ...preview.columns, ...settings.columns };
  const fieldOf = (name: string) =>
    Object.keys(chosen).find((field) => chosen[field] === name) ?? "";

  function choose(name: string, field: string) {
    const given = { ...settings.columns, [fieldOf(name)]: "", [field]: name };
    const columns = Object.entries(given).filter(([key]) => key !== "");
    onChange({ ...settings, columns: Object.fromEntries(columns) });
  }

  function setUnit(field: string, unit: string) {
    const units = Object.entries({ ...settings.units, [field]: unit }).filter(
      ([, each]) => each !== "",
    );
    onChange({ ...settings, units: Object.fromEntries(units) });
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="scroller preview" tabIndex={0} aria-label="The first rows">
      <table className="data">
        <thead>
          <tr>
            {[...names.entries()].map(([position, name]) => {
              const field = fieldOf(name);
              const isAsked = ambiguity?.field === field;
              const found = isAsked ? undefined : preview.units[field];
              return (
                <th key={position} scope="col" className="text">
                  <div>{name}</div>
                  <select
                    aria-label={`Field in ${name}`}
                    className={field ? "" : "quiet"}
                    value={field}
                    onChange={({ target }) => choose(name, target.value)}
                  >
                    <option value="">Other</option>
                    {Object.entries(SOURCE_FIELDS).map(([key, { label }]) => (
                      <option key={key} value={key}>
                        {label}
                      </option>
                    ))}
                  </select>
                  {unitsFor(field).length > 0 &&
                    rows.some((cells) => /^[\d.,]+(:\d\d)?$/.test(cells[position])) && (
                      <select
                        aria-label={`Unit of ${name}`}
                        required={isAsked}
                        value={settings.units?.[field] ?? ""}
                        onChange={({ target }) => setUnit(field, target.value)}
                      >
                        <option value="">
                          {found ? `Read as ${UNIT_NAMES[found] ?? found}` : "Unit?"}
                        </option>
                        {unitsFor(field).map((unit) => (
                          <option key={unit} value={unit}>
                            {UNIT_NAMES[unit] ?? unit}
                          </option>
                        ))}
                      </select>
                    )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {[...rows.entries()].map(([row, cells]) => (
            <tr key={row}>
              {[...cells.entries()].map(([position, cell]) => (
                <td key={position} className="text">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
