import { range } from "d3-array";
import { encode } from "fast-png";
import type { Raster } from "../raster";

/** The eye tells few apart, and fewer compress far better. */
const OPACITY_LEVELS = 12;

export function rasterPng({ width, height, rgb, opacity }: Raster): Uint8Array {
  const step = 255 / (OPACITY_LEVELS - 1);
  const data = new Uint8Array(opacity.length);
  for (let at = 0; at < data.length; at++) data[at] = Math.round(opacity[at] / step);
  const palette = range(OPACITY_LEVELS).map((level) => [...rgb, Math.round(level * step)]);
  return encode({ width, height, data, channels: 1, palette });
}
