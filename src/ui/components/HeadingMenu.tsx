import type { RefObject } from "react";
import { Menu, MenuItem, Popover } from "react-aria-components";
import { type ModelHeader, moveColumn, specOf } from "./table-model";

const WIDTH_STEP = 20;

interface Props {
  header: ModelHeader;
  headers: ModelHeader[];
  trigger: RefObject<Element | null>;
  beforeResize(): void;
  onReset(): void;
  onClose(): void;
}

/** Offers every mouse action on a column to keyboard and touch users. */
export function HeadingMenu({ header, headers, trigger, beforeResize, onReset, onClose }: Props) {
  const { column, table, index } = header;
  const name = `Column ${specOf(column).label}`;
  const isPinned = column.getIsPinned();
  const sorting = table.atoms.sorting.get();
  const canSort = column.getCanSort();
  const canAddKey = canSort && sorting.some(({ id }) => id !== column.id);

  const item = (label: string, run: () => void, { repeats = false, isDisabled = false } = {}) => (
    <MenuItem
      isDisabled={isDisabled}
      onAction={() => {
        run();
        if (!repeats) onClose();
      }}
    >
      {label}
    </MenuItem>
  );
  const move = (label: string, target?: ModelHeader) =>
    item(label, () => target && moveColumn(header, target), {
      isDisabled: target?.column.getIsPinned() !== isPinned,
    });
  function resize(step: number) {
    beforeResize();
    const width = column.getSize() + step;
    table.setColumnSizing((widths) => ({ ...widths, [column.id]: width }));
  }

  return (
    <Popover
      className="popover"
      placement="bottom start"
      aria-label={name}
      triggerRef={trigger}
      isOpen
      onOpenChange={onClose}
    >
      <Menu aria-label={name} autoFocus="first" shouldFocusWrap>
        {canSort && item("Sort ascending", () => column.toggleSorting(false))}
        {canSort && item("Sort descending", () => column.toggleSorting(true))}
        {canAddKey && item("Then sort ascending", () => column.toggleSorting(false, true))}
        {canAddKey && item("Then sort descending", () => column.toggleSorting(true, true))}
        {column.getIsSorted() && item("Stop sorting by this", () => column.clearSorting())}
        {item(isPinned ? "Unpin column" : "Pin column", () => column.pin(!isPinned && "start"))}
        {move("Move left", headers[index - 1])}
        {move("Move right", headers[index + 1])}
        {item("Wider", () => resize(WIDTH_STEP), { repeats: true })}
        {item("Narrower", () => resize(-WIDTH_STEP), { repeats: true })}
        {item("Reset the table", onReset)}
      </Menu>
    </Popover>
  );
}
