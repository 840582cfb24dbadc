import { BASELINE, type Drawing, type Shape } from "../drawing";
import { round } from "../geometry";
import type { Plot } from "../layout";
import type { Typeface } from "./fonts";
import { rasterPng } from "./png";

const ANCHORS = { left: undefined, center: "middle", right: "end" };

export const escaped = (text: string) =>
  text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

function element(
  name: string,
  attributes: Record<string, string | number | undefined>,
  content?: string,
): string {
  const written = Object.entries(attributes)
    .map(([key, value]) =>
      value === undefined
        ? ""
        : ` ${key}="${typeof value === "number" ? round(value) : escaped(value)}"`,
    )
    .join("");
  return content === undefined ? `<${name}${written}/>` : `<${name}${written}>${content}</${name}>`;
}

const boxOf = ({ left, top, width, height }: Plot) => ({ x: left, y: top, width, height });

/** Plain SVG 1.1, sized in points, with no style sheet: what drawing programs read best. */
export function drawingSvg(drawing: Drawing, typeface: Typeface): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${drawingElement(drawing, typeface)}\n`;
}

/** The `<svg>` element alone, for embedding in HTML. */
export function drawingElement(
  { width, height, textSize, groups }: Drawing,
  typeface: Typeface,
): string {
  const body = groups.flatMap(({ shapes, clip }, i) => {
    const drawn = shapes.map((shape) => shapeSvg(shape, textSize)).filter(Boolean);
    if (!clip) return drawn;
    const clipPath = element("clipPath", { id: `plot-${i}` }, element("rect", boxOf(clip)));
    return [clipPath, element("g", { "clip-path": `url(#plot-${i})` }, drawn.join("\n"))];
  });
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    width: `${round(width)}pt`,
    height: `${round(height)}pt`,
    viewBox: `0 0 ${round(width)} ${round(height)}`,
    "font-family": typeface.css,
    "font-size": textSize,
    "stroke-linejoin": "round",
  };
  const paper = element("rect", { width, height, fill: "#ffffff" });
  return element("svg", root, `\n${[paper, ...body].join("\n")}\n`);
}

export const fontFace = ({ name, dataUrl }: Typeface) =>
  `@font-face{font-family:${name};src:url(${dataUrl})}`;

/** Embeds the font, since an SVG shown as an image cannot fetch one. */
export function withFont(svg: string, typeface: Typeface): string {
  return svg.replace("\n<rect", `\n<style>${fontFace(typeface)}</style>\n<rect`);
}

function shapeSvg(shape: Shape, textSize: number): string {
  if (shape.kind === "path") {
    const { d, fill = "none", stroke, lineWidth, dash, opacity } = shape;
    return (
      d &&
      element("path", {
        d,
        fill,
        stroke,
        "stroke-width": lineWidth,
        "stroke-dasharray": dash?.join(" "),
        opacity,
      })
    );
  }
  if (shape.kind === "text") {
    const { text, x, y, align, fill, rotated } = shape;
    const transform = rotated ? `rotate(-90 ${round(x)} ${round(y)})` : undefined;
    return element(
      "text",
      { x, y: y + BASELINE * textSize, "text-anchor": ANCHORS[align], fill, transform },
      escaped(text),
    );
  }
  const png = Array.from(rasterPng(shape.raster), (byte) => String.fromCharCode(byte)).join("");
  return element("image", {
    ...boxOf(shape.box),
    preserveAspectRatio: "none",
    "xlink:href": `data:image/png;base64,${btoa(png)}`,
  });
}
