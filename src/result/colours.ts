import { CATEGORY_COLOURS } from "./figure";

/** The wanted place in the palette, or the next that is not taken. Past a full palette, places go on counting. */
export function freeColour(taken: number[], wanted = 0): number {
  for (let step = 0; ; step++) {
    const colour = step < CATEGORY_COLOURS ? (wanted + step) % CATEGORY_COLOURS : step;
    if (!taken.includes(colour)) return colour;
  }
}
