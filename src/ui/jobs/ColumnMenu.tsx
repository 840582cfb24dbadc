import { Button, Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import type { TableColumn } from "../../figures/table";
import { shortened } from "../../trace/format";

interface Props {
  fields: TableColumn[];
  shown: string[];
  onToggle: (key: string) => void;
}

export function ColumnMenu({ fields, shown, onToggle }: Props) {
  return (
    <MenuTrigger>
      <Button className="link opens">Columns</Button>
      <Popover className="popover" placement="top end">
        <Menu
          selectionMode="multiple"
          selectedKeys={shown}
          onAction={(key) => onToggle(String(key))}
        >
          {fields.map(({ key, label }) => (
            <MenuItem key={key} id={key} textValue={label}>
              {shortened(label)} <code className="quiet">{shortened(key)}</code>
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
