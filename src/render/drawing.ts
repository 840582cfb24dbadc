import type { Size } from "../figures/figure";
import type { Plot, TextMetrics } from "./layout";
import type { Raster } from "./raster";
import type { Theme } from "./theme";

export interface Path {
  kind: "path";
  /** SVG path data. */
  d: string;
  fill?: string;
  stroke?: string;
  lineWidth?: number;
  dash?: number[];
  opacity?: number;
}

/** `y` is the middle of the line. Rotated text reads upwards. */
export interface Text {
  kind: "text";
  text: string;
  x: number;
  y: number;
  align: "left" | "center" | "right";
  fill: string;
  rotated?: boolean;
}

/** What the screen, SVG and PDF all draw. */
export type Shape = Path | Text | { kind: "image"; raster: Raster; box: Plot };

export interface DrawStyle {
  theme: Theme;
  type: TextMetrics;
  /** In print, a dense layer's dots each cover many cells. */
  printed?: boolean;
  /** Tells series apart by dash, marker and hatch. */
  patterned?: boolean;
}

/** A page, measured in points from its top left. */
export interface Drawing extends Size {
  textSize: number;
  groups: { shapes: Shape[]; clip?: Plot }[];
}

/** From the middle of a line of text down to its baseline, in text sizes. */
export const BASELINE = 0.35;
