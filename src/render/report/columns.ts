import { max, sum } from "d3-array";
import { TEXT_WIDTH } from "./document";

export const CELL_PADDING = 3;
const SIZES = [8, 7, 6, 5];
/** Smaller type is used rather than leave the columns of text less than this. */
const ROOM_FOR_TEXT = TEXT_WIDTH / 4;

/** Numbers never wrap. Headings do, and so does the widest text where the page is too narrow for it. */
export function fitColumns(
  labels: string[],
  rows: string[][],
  isText: boolean[],
  widthInSizes: (text: string) => number,
) {
  const widest = labels.map(
    (label, i) => max([...label.split(" "), ...rows.map((cells) => cells[i])], widthInSizes) ?? 0,
  );
  const wantedAt = (size: number) => widest.map((width) => size * width + 2 * CELL_PADDING);
  const total = (widths: number[], ofText: boolean) =>
    sum(widths.filter((_, i) => isText[i] === ofText));
  const fits = (widths: number[]) =>
    total(widths, false) + Math.min(total(widths, true), ROOM_FOR_TEXT) <= TEXT_WIDTH;
  const size = SIZES.find((each) => fits(wantedAt(each))) ?? SIZES[SIZES.length - 1];
  const widths = wantedAt(size);
  let room = Math.max(TEXT_WIDTH - total(widths, false), ROOM_FOR_TEXT);
  const texts = [...widths.keys()].filter((i) => isText[i]).sort((a, b) => widths[a] - widths[b]);
  for (const [done, i] of texts.entries()) {
    widths[i] = Math.min(widths[i], room / (texts.length - done));
    room -= widths[i];
  }
  const spare = (TEXT_WIDTH - sum(widths)) / widths.length;
  return { size, widths: widths.map((width) => width + spare) };
}
