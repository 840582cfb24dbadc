import type { Camera } from "../../result/figure";

/** A place in a cube that runs from −½ to ½: two directions along its floor, and then up. */
export type Spot = number[];

const RADIANS = Math.PI / 180;

/** A parallel projection, which keeps upright edges upright. Each function takes a spot's parts. */
export function lensOf([yaw, pitch]: Camera) {
  const [cosYaw, sinYaw] = [Math.cos(yaw * RADIANS), Math.sin(yaw * RADIANS)];
  const [cosPitch, sinPitch] = [Math.cos(pitch * RADIANS), Math.sin(pitch * RADIANS)];
  const away = (u: number, v: number) => u * sinYaw + v * cosYaw;
  const across = (u: number, v: number) => u * cosYaw - v * sinYaw;
  const up = (u: number, v: number, w: number) => w * cosPitch + away(u, v) * sinPitch;
  return {
    across,
    up,
    seen: ([u, v, w]: Spot) => ({ x: across(u, v), y: up(u, v, w) }),
    nearness: ([u, v, w]: Spot) => w * sinPitch - away(u, v) * cosPitch,
    /** The corner that is nearest to the eye. */
    front: [sinYaw > 0 ? -0.5 : 0.5, cosYaw > 0 ? -0.5 : 0.5, 0.5],
    /** How far the cube reaches from its middle at any yaw, so that it keeps its size as it turns. */
    reach: { x: Math.SQRT1_2, y: 0.5 * cosPitch + Math.SQRT1_2 * Math.abs(sinPitch) },
  };
}

export type Lens = ReturnType<typeof lensOf>;
