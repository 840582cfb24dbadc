import type { Colour, Layer } from "../../figures/figure";
import { paint } from "../../render/theme";
import { useTheme } from "../state/use-theme";

type Shape = "ring" | "flag" | "whisker" | "pale" | "paler";

export function shapeOf(layer: Layer): Shape | undefined {
  if (layer.kind === "band") return layer.inner ? "pale" : "paler";
  if (layer.kind === "markers") return "flag";
  if (layer.kind === "whiskers") return "whisker";
  return "ringed" in layer ? "ring" : undefined;
}

export function Swatch({ colour, shape }: { colour: Colour | undefined; shape?: Shape }) {
  const theme = useTheme();
  return colour === undefined ? null : (
    <span className={`swatch ${shape ?? ""}`} style={{ color: paint(colour, theme) }} />
  );
}
