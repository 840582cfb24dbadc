import { create, type Font } from "fontkit";
import type { Style } from "../../figures/style";
import type { TextMetrics } from "../layout";

/** Arimo and Tinos have the widths of Arial and Times, so an SVG keeps its layout where they are absent. */
const FAMILIES = {
  sans: {
    css: "Arimo, Arial, 'Liberation Sans', Helvetica, sans-serif",
    load: () => import("@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?inline"),
  },
  serif: {
    css: "Tinos, 'Times New Roman', 'Liberation Serif', Times, serif",
    load: () => import("@expo-google-fonts/tinos/400Regular/Tinos_400Regular.ttf?inline"),
  },
};

const BOLD_SANS = {
  css: "Arimo Bold",
  load: () => import("@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf?inline"),
};

export interface Typeface {
  name: string;
  css: string;
  dataUrl: string;
  bytes: Uint8Array;
  typeAt(size: number): TextMetrics;
  /** The characters of a text that the font lacks. */
  missingGlyphs(text: string): string[];
}

const loaded = new Map<string, Typeface>();

export async function typefaceOf(family: Style["font"]): Promise<Typeface> {
  const typeface = loaded.get(family) ?? (await load(FAMILIES[family]));
  loaded.set(family, typeface);
  return typeface;
}

/** For the headings of a report. */
export const boldSans = () => load(BOLD_SANS);

async function load({ css, load }: typeof BOLD_SANS): Promise<Typeface> {
  const dataUrl = (await load()).default;
  const binary = atob(dataUrl.slice(dataUrl.indexOf(",") + 1));
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  const font = create(bytes as Buffer) as Font;
  const widths = new Map<string, number>();
  const widthOf = (text: string) => {
    const width = widths.get(text) ?? font.layout(text).advanceWidth / font.unitsPerEm;
    widths.set(text, width);
    return width;
  };
  return {
    name: css.split(",")[0],
    css,
    dataUrl,
    bytes,
    typeAt: (size) => ({ size, width: (text) => size * widthOf(text) }),
    missingGlyphs: (text) =>
      [...text].filter((letter) => !font.hasGlyphForCodePoint(letter.codePointAt(0) ?? 0)),
  };
}
