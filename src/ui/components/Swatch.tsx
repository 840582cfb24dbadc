import { paint } from "../../render/theme";
import type { Colour } from "../../result/figure";
import { useTheme } from "../state/use-theme";

export function Swatch({ colour }: { colour: Colour | undefined }) {
  const theme = useTheme();
  return colour === undefined ? null : (
    <span className="swatch" style={{ background: paint(colour, theme) }} />
  );
}
