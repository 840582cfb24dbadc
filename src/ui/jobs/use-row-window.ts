import { type UIEvent, useState } from "react";

export const VISIBLE_ROWS = 10;
/** As in the style sheet. */
const ROW_PIXELS = 28;
const WINDOW_PIXELS = (VISIBLE_ROWS + 1) * ROW_PIXELS;
/** Browsers cap an element's height. Past this, a pixel of scrolling stands for more of a row. */
const TALLEST_PIXELS = 15_000_000;

/** Maps a scroll bar to the first visible row. It goes back to the top when `listKey` changes. */
export function useRowWindow(listKey: string) {
  const [scrolled, setScrolled] = useState({ listKey, offset: 0 });
  const hidden = (total: number) => Math.max(0, total - VISIBLE_ROWS);
  const isNewList = scrolled.listKey !== listKey;
  return {
    offset: isNewList ? 0 : scrolled.offset,
    spacer: (total: number) => ({
      height: WINDOW_PIXELS + Math.min(hidden(total) * ROW_PIXELS, TALLEST_PIXELS),
    }),
    scroller: (total: number) => ({
      tabIndex: 0,
      style: { height: WINDOW_PIXELS },
      ref(element: HTMLElement | null) {
        if (element && isNewList && scrolled.offset > 0) element.scrollTop = 0;
      },
      onScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent) {
        const share = Math.min(1, scrollTop / (scrollHeight - clientHeight - 1)) || 0;
        setScrolled({ listKey, offset: Math.max(0, Math.round(share * hidden(total))) });
      },
    }),
  };
}
