import type { Camera } from "../../figures/figure";

/** From where the camera is by now, which a figure that is still being drawn does not tell. */
export type Turn = (camera: Camera) => Camera;

const DEGREES_A_PIXEL = 0.5;

/** As if the near side were dragged this far to the right and down. It never goes below the floor. */
export function turnBy(right: number, down: number): Turn {
  return ([yaw, pitch]) => [
    (yaw + right * DEGREES_A_PIXEL) % 360,
    Math.min(Math.max(pitch + down * DEGREES_A_PIXEL, 0), 90),
  ];
}
