import { formatValue } from "../../result/format";
import type { Edits } from "../../result/style";
import type { Preview } from "../../workers/client";
import { TextBox } from "../components/controls";

interface Props {
  heading: string;
  original: Preview["originals"][number];
  edits: Edits;
  onChange: (edits: Edits) => void;
}

/** The texts and ranges of one panel. */
export function EditFields({ heading, original, edits, onChange }: Props) {
  const bind = (key: Exclude<keyof Edits, "series" | "hidden">, usual = "") => ({
    value: edits[key] ?? usual,
    onChange: (text: string) => onChange({ ...edits, [key]: text === usual ? undefined : text }),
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
        <TextBox
          key={name}
          label={`Series: ${printed}`}
          value={names.get(name) ?? printed}
          onChange={(text) => rename(name, text)}
        />
      ))}
      {original.series.size > 1 && (
        <div className="drawn-series">
          {[...original.series].map(([name, printed]) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={!hidden.includes(name)}
                onChange={() => toggle(name)}
              />{" "}
              Draw {printed}
            </label>
          ))}
        </div>
      )}
    </fieldset>
  );
}
