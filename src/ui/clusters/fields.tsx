import { useState } from "react";
import { Button, Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { featuresIn, totalOf, USER_TOTALS } from "../../analyses/clusters/declaration";
import { ALL_RESOURCES } from "../../trace/resources";
import { FieldSelect } from "../components/FieldSelect";
import { useTrace } from "../state/traces";

interface Props {
  /** The value used by the last run. */
  initial: string;
  /** Column keys of the last result, which include the features that it used. */
  inUse: string[];
  ofUsers: boolean;
}

/** Chooses numeric fields, in the order in which they are ticked. */
export function FeatureMenu({ initial, inUse, ofUsers }: Props) {
  const { fields, resources } = useTrace();
  const [ticked, setTicked] = useState(() => featuresIn(initial));
  const numeric = fields.filter(
    ({ unit, alias }) => unit !== "text" && unit !== "identifier" && !alias,
  );
  const lacking = ALL_RESOURCES.filter(({ id }) => !resources.includes(id)).map(totalOf);
  const labels = new Map([
    ...Object.entries(USER_TOTALS).filter(([key]) => ofUsers && !lacking.includes(key)),
    ...numeric.map(({ key, label }) => [key, ofUsers ? `${label} (median)` : label] as const),
  ]);
  const chosen = ticked ?? inUse.filter((key) => labels.has(key));
  const summary = chosen.map((key) => labels.get(key) ?? key).join(", ") || "auto";
  const toggle = (key: string) =>
    setTicked(chosen.includes(key) ? chosen.filter((each) => each !== key) : [...chosen, key]);
  return (
    <>
      <input type="hidden" name="features" value={ticked?.join(",") ?? ""} />
      <MenuTrigger>
        <Button className="button opens features" aria-label={`Features: ${summary}`}>
          <span>{summary}</span>
        </Button>
        <Popover className="popover" placement="bottom start">
          <Menu
            selectionMode="multiple"
            selectedKeys={chosen}
            onAction={(key) => toggle(String(key))}
          >
            {[...labels].map(([key, label]) => (
              <MenuItem key={key} id={key}>
                {label}
              </MenuItem>
            ))}
          </Menu>
        </Popover>
      </MenuTrigger>
    </>
  );
}

export function ClassField({ initial }: { initial: string }) {
  const [by, setBy] = useState(initial);
  const texts = useTrace().fields.filter(({ unit }) => unit === "text");
  return (
    <>
      <input type="hidden" name="by" value={by} />
      <FieldSelect value={by} fields={texts} onChange={setBy} />
    </>
  );
}
