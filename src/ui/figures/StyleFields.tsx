import {
  LEGEND_PLACES,
  MIN_TEXT_POINTS,
  POINTS_PER_MILLIMETRE,
  PRESETS,
  type Style,
} from "../../figures/style";
import { Choice, NumberBox } from "../components/controls";

const CUSTOM = "Custom";
const MILLIMETRES = { min: 26, max: 1000 };

export function StyleFields({
  style,
  panels,
  onChange,
}: {
  style: Style;
  panels: number;
  onChange: (style: Style) => void;
}) {
  const set =
    <Key extends keyof Style>(key: Key) =>
    (value: Style[Key]) =>
      onChange({ ...style, [key]: value });
  const preset =
    Object.entries(PRESETS).find(([, { width }]) => Math.abs(width - style.width) < 0.01)?.[0] ??
    CUSTOM;

  function choosePreset(name: string) {
    if (name === CUSTOM) return;
    const chosen = PRESETS[name as keyof typeof PRESETS];
    const rows = name === "Slide" ? 1 : Math.min(4, Math.ceil(panels / style.columns));
    onChange({ ...style, ...chosen, height: rows * chosen.height });
  }

  /** Changes the figure's height so that each row of panels keeps its own. */
  function chooseColumns(columns: number) {
    const height = (style.height * Math.ceil(panels / columns)) / Math.ceil(panels / style.columns);
    const [min, max] = [MILLIMETRES.min, MILLIMETRES.max].map(
      (length) => length * POINTS_PER_MILLIMETRE,
    );
    onChange({ ...style, columns, height: Math.min(Math.max(height, min), max) });
  }

  const length = (key: "width" | "height") => ({
    ...MILLIMETRES,
    value: style[key] / POINTS_PER_MILLIMETRE,
    onChange: (millimetres: number) => set(key)(millimetres * POINTS_PER_MILLIMETRE),
  });
  return (
    <fieldset>
      <legend>Page</legend>
      <Choice
        label="Size"
        value={preset}
        options={[...Object.keys(PRESETS), ...(preset === CUSTOM ? [CUSTOM] : [])]}
        onChange={choosePreset}
      />
      <NumberBox label="Width (mm)" {...length("width")} />
      <NumberBox label="Height (mm)" {...length("height")} />
      <Choice label="Font" value={style.font} options={["sans", "serif"]} onChange={set("font")} />
      <NumberBox
        label="Text (pt)"
        value={style.textSize}
        min={MIN_TEXT_POINTS}
        max={72}
        onChange={set("textSize")}
      />
      <Choice
        label="Legend"
        value={style.legend}
        options={LEGEND_PLACES}
        onChange={set("legend")}
      />
      <Choice
        label="Colours"
        value={style.greyscale ? "greyscale" : "colour"}
        options={["colour", "greyscale"]}
        onChange={(mode) => set("greyscale")(mode === "greyscale")}
      />
      <NumberBox
        label="PNG (dpi)"
        value={style.dpi}
        min={72}
        max={2400}
        whole
        onChange={set("dpi")}
      />
      {panels > 1 && (
        <NumberBox
          label="Columns"
          value={style.columns}
          min={1}
          max={6}
          whole
          onChange={chooseColumns}
        />
      )}
    </fieldset>
  );
}
