import {
  type DragEvent,
  type MouseEvent,
  memo,
  type RefObject,
  type TouchEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import type { TableLayout } from "../../project/saved";
import { shortened } from "../../trace/format";
import { HeadingMenu } from "./HeadingMenu";
import { cellProps, type ModelHeader, moveColumn, type SetLayout, specOf } from "./table-model";

/** Pinned columns past this share of the visible width scroll, or they would cover the others. */
const MAX_PINNED_SHARE = 0.7;
const ARIA_SORT = { asc: "ascending", desc: "descending" } as const;
const SORT_TIP = "Click to sort, Shift-click to sort by several. ";
const TIP = "Drag to move, right-click for more.";

interface Props {
  headers: ModelHeader[];
  layout: TableLayout;
  setLayout: SetLayout;
  /** The rows are virtualised, so columns have fixed widths. Each row ends in a Details link. */
  windowed?: boolean;
}

/** The headings of every table. A mouse click sorts; a key, a tap or a right-click opens the menu. */
export const TableHead = memo(({ headers, layout, setLayout, windowed }: Props) => {
  const row = useRef<HTMLTableRowElement>(null);
  const isTouch = useRef(false);
  const [menu, setMenu] = useState<{ id: string; trigger: RefObject<Element | null> }>();
  const [drag, setDrag] = useState<{ from: ModelHeader; over?: ModelHeader }>();
  usePinnedOffsets(row, headers);

  /** The browser lays the columns out until one is resized. The others then stay as they are. */
  function fixWidths() {
    if (layout.widths) return;
    const cells = row.current?.cells ?? [];
    const widths = Object.fromEntries(
      headers.map(({ id }, i) => [id, Math.ceil(cells[i].getBoundingClientRect().width)]),
    );
    flushSync(() => setLayout((old) => ({ ...old, widths })));
  }

  function dragProps(header: ModelHeader) {
    const side = drag && drag.from.index < header.index ? "after" : "before";
    return {
      draggable: true,
      "data-drop": drag?.over === header && drag.from !== header ? side : undefined,
      onDragStart({ dataTransfer }: DragEvent) {
        dataTransfer.setData("application/x-column", header.id);
        dataTransfer.effectAllowed = "move";
        setDrag({ from: header });
      },
      onDragOver(event: DragEvent) {
        if (!drag) return;
        event.preventDefault();
        if (drag.over !== header) setDrag({ ...drag, over: header });
      },
      onDrop: () => drag && drag.from !== header && moveColumn(drag.from, header),
      onDragEnd: () => setDrag(undefined),
    };
  }

  function renderHeading(header: ModelHeader) {
    const { id, column } = header;
    const { className, style } = cellProps(header);
    const direction = column.getIsSorted();
    const isRanked = direction && headers[0].table.atoms.sorting.get().length > 1;
    const rank = isRanked ? column.getSortIndex() + 1 : undefined;
    function openMenu(event: MouseEvent) {
      event.preventDefault();
      setMenu({ id, trigger: { current: event.currentTarget.closest("th") } });
    }
    function startResizing(event: MouseEvent | TouchEvent) {
      // Otherwise the browser would start dragging the heading.
      if (event.type === "mousedown") event.preventDefault();
      fixWidths();
      header.getResizeHandler()(event);
    }
    return (
      <th
        key={id}
        scope="col"
        className={className}
        style={{ ...style, width: windowed || layout.widths ? header.getSize() : undefined }}
        aria-sort={direction ? ARIA_SORT[direction] : undefined}
        onContextMenu={openMenu}
        {...dragProps(header)}
      >
        <span className="heading">
          <button
            type="button"
            title={column.getCanSort() ? SORT_TIP + TIP : TIP}
            aria-haspopup="menu"
            aria-expanded={menu?.id === id}
            aria-description={rank ? `Sort key ${rank}` : undefined}
            data-rank={rank}
            onPointerDown={({ pointerType }) => {
              isTouch.current = pointerType === "touch";
            }}
            onClick={(event) =>
              column.getCanSort() && event.detail > 0 && !isTouch.current
                ? column.toggleSorting(undefined, event.shiftKey)
                : openMenu(event)
            }
          >
            <span>{shortened(specOf(column).label)}</span>
          </button>
          <span className="opens" aria-hidden="true" onClick={openMenu} />
        </span>
        <span
          className="resizer"
          aria-hidden="true"
          onMouseDown={startResizing}
          onTouchStart={startResizing}
        />
      </th>
    );
  }

  const opened = headers.find(({ id }) => id === menu?.id);
  return (
    <thead>
      <tr ref={row} aria-rowindex={windowed ? 1 : undefined}>
        {headers.map(renderHeading)}
        {windowed && <td className="opener" />}
      </tr>
      {menu && opened && (
        <HeadingMenu
          header={opened}
          headers={headers}
          trigger={menu.trigger}
          beforeResize={fixWidths}
          onReset={() => setLayout(({ shown }) => ({ shown }))}
          onClose={() => setMenu(undefined)}
        />
      )}
    </thead>
  );
});

/** The offsets are measured, since the model knows no widths while the browser chooses them. */
function usePinnedOffsets(row: RefObject<HTMLTableRowElement | null>, headers: ModelHeader[]) {
  useLayoutEffect(() => {
    const count = headers.filter(({ column }) => column.getIsPinned()).length;
    const scroller = row.current?.closest("section");
    if (count === 0 || !row.current || !scroller) return;
    const cells = [...row.current.cells].slice(0, count);
    const observer = new ResizeObserver(() => {
      let left = 0;
      for (const [i, cell] of cells.entries()) {
        const right = left + cell.getBoundingClientRect().width;
        const fits = right <= MAX_PINNED_SHARE * scroller.clientWidth;
        scroller.style.setProperty(`--pinned-${i}`, fits ? `${left}px` : "auto");
        // Keeps a focused cell from being hidden under the pinned columns.
        if (fits) scroller.style.scrollPaddingLeft = `${right}px`;
        left = right;
      }
    });
    for (const element of [scroller, ...cells]) observer.observe(element);
    return () => {
      observer.disconnect();
      scroller.style.scrollPaddingLeft = "";
    };
  }, [row, headers]);
}
