import { type Edits, SERIES_COLOURS } from "../../figures/style";
import { formatValue, shortened } from "../../trace/format";
import type { Preview } from "../../workers/client";
import { Choice, TextBox } from "../components/controls";

interface Props {
  heading: string;
  original: Preview["originals"][number];
  edits: Edits;
  onChange: (edits: Edits) => void;
}

const AUTOMATIC = "automatic";

/** The texts, ranges and colours of one panel. */
export function EditFields({ heading, original, edits, onChange }: Props) {
  const bind = (key: Exclude<keyof Edits, "series" | "hidden" | "colours">, defaultText = "") => ({
    value: edits[key] ?? defaultText,
    onChange: (text: string) =>
      onChange({ ...edits, [key]: text === defaultText ? undefined : text }),
  });
  const names = new Map(edits.series);
  const rename = (name: string, text: string) =>
    onChange({
      ...edits,
      series: [...new Map([...names, [name, text]])].filter(
        ([old, now]) => now !== original.series.get(old),
      ),
    });
  const { hidden = [] } = edits;
  const toggle = (name: string) => {
    const next = hidden.includes(name) ? hidden.filter((each) => each !== name) : [...hidden, name];
    onChange({ ...edits, hidden: next.length > 0 ? next : undefined });
  };
  // A group of series may be hidden too.
  const hideable = new Set([...original.series.keys(), ...hidden]);
  const recolour = (name: string, colour: (typeof SERIES_COLOURS)[number] | typeof AUTOMATIC) => {
    const colours = (edits.colours ?? []).filter(([each]) => each !== name);
    if (colour !== AUTOMATIC) colours.push([name, colour]);
    onChange({ ...edits, colours: colours.length > 0 ? colours : undefined });
  };
  return (
    <fieldset>
      <legend>{heading}</legend>
      <TextBox label="Title" wide {...bind("title", original.title)} />
      {(["x", "y"] as const).map((name) => {
        const { label, from, to, unit, bands } = original[name];
        const shown = (value: number) => formatValue(value, unit, original.clock);
        return [
          <TextBox
            key="label"
            label={`${name} label`}
            wide={Boolean(bands)}
            {...bind(`${name}Label`, label)}
          />,
          !bands && (
            <TextBox
              key="from"
              label={`${name} from`}
              placeholder={shown(from)}
              {...bind(`${name}From`)}
            />
          ),
          !bands && (
            <TextBox key="to" label={`${name} to`} placeholder={shown(to)} {...bind(`${name}To`)} />
          ),
        ];
      })}
      {[...original.series].map(([name, printed]) => (
        <div key={name} className="series-fields">
          <TextBox
            label={`Series: ${shortened(printed)}`}
            value={names.get(name) ?? printed}
            onChange={(text) => rename(name, text)}
          />
          <Choice
            label={`Colour of ${shortened(printed)}`}
            options={[AUTOMATIC, ...SERIES_COLOURS]}
            value={new Map(edits.colours).get(name) ?? AUTOMATIC}
            onChange={(colour) => recolour(name, colour)}
          />
        </div>
      ))}
      {hideable.size > 1 && (
        <div className="drawn-series">
          {[...hideable].map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={!hidden.includes(name)}
                onChange={() => toggle(name)}
              />{" "}
              Draw {shortened(original.series.get(name) ?? name)}
            </label>
          ))}
        </div>
      )}
    </fieldset>
  );
}
