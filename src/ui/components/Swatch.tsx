import { paint } from "../../render/theme";
import type { Colour } from "../../result/figure";
import { useTheme } from "../state/use-theme";

export function Swatch({ colour, shape }: { colour: Colour | undefined; shape?: "ring" | "flag" }) {
  const theme = useTheme();
  return colour === undefined ? null : (
    <span className={`swatch ${shape ?? ""}`} style={{ color: paint(colour, theme) }} />
  );
}
