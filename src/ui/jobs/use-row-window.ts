import { type KeyboardEvent, type UIEvent, useState } from "react";

export const VISIBLE_ROWS = 10;
/** Must match the style sheet. */
const ROW_PIXELS = 28;
const WINDOW_PIXELS = (VISIBLE_ROWS + 1) * ROW_PIXELS;
/** Browsers cap an element's height. Past this, each pixel of scrolling covers more rows. */
const MAX_SCROLL_PIXELS = 15_000_000;

const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -VISIBLE_ROWS,
  PageDown: VISIBLE_ROWS,
};

interface Scrolled {
  listKey: string;
  offset: number;
  /** The scroll position set by a key press. It is too coarse to recover `offset` from. */
  top?: number;
}

const scrollRangeOf = ({ scrollHeight, clientHeight }: Element) => scrollHeight - clientHeight - 1;

/** Maps a scroll bar to the first visible row. It goes back to the top when `listKey` changes. */
export function useRowWindow(listKey: string) {
  const [scrolled, setScrolled] = useState<Scrolled>({ listKey, offset: 0 });
  const hidden = (total: number) => Math.max(0, total - VISIBLE_ROWS);
  const isNewList = scrolled.listKey !== listKey;
  const offset = isNewList ? 0 : scrolled.offset;
  return {
    offset,
    spacer: (total: number) => ({
      height: WINDOW_PIXELS + Math.min(hidden(total) * ROW_PIXELS, MAX_SCROLL_PIXELS),
    }),
    scroller: (total: number) => ({
      tabIndex: 0,
      style: { height: WINDOW_PIXELS },
      ref(element: HTMLElement | null) {
        if (element && isNewList && scrolled.offset > 0) element.scrollTop = 0;
      },
      onScroll({ currentTarget }: UIEvent) {
        const { scrollTop } = currentTarget;
        if (!isNewList && scrollTop === scrolled.top) return;
        const share = Math.min(1, scrollTop / scrollRangeOf(currentTarget)) || 0;
        setScrolled({ listKey, offset: Math.max(0, Math.round(share * hidden(total))) });
      },
      // On millions of rows, the browser's own step would pass over some.
      onKeyDown(event: KeyboardEvent) {
        const step = STEPS[event.key];
        // `defaultPrevented` means that a heading's menu has handled the key.
        if (!step || event.defaultPrevented) return;
        event.preventDefault();
        const element = event.currentTarget;
        const next = Math.min(Math.max(offset + step, 0), hidden(total));
        element.scrollTop = (next / hidden(total)) * scrollRangeOf(element);
        setScrolled({ listKey, offset: next, top: element.scrollTop });
      },
    }),
  };
}
