import type { ReactNode } from "react";
import { Button, Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { notify } from "../state/notices";

export interface Action {
  label: string;
  run: () => unknown;
}

interface Props {
  label: string;
  className: string;
  actions: Action[];
  children: ReactNode;
}

export function ActionMenu({ label, className, actions, children }: Props) {
  return (
    <MenuTrigger>
      <Button className={`${className} opens`} aria-label={label}>
        {children}
      </Button>
      <Popover className="popover" placement="bottom end">
        <Menu>
          {[...actions.entries()].map(([position, { label, run }]) => (
            <MenuItem key={position} onAction={() => Promise.resolve().then(run).catch(notify)}>
              {label}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
