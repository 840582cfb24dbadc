import { editSource } from "../../project/document";
import { RESOURCES } from "../../trace/resources";
import { change } from "../state/history";
import { useTrace } from "../state/traces";

/** How much of the resource the machine has. It applies on Enter or on blur. */
export function Capacity() {
  const { id, resource, capacities, machineSize } = useTrace();
  const capacity = capacities?.[resource];
  const label = `Capacity in ${RESOURCES[resource].many}`;

  function commit(input: HTMLInputElement) {
    const typed = input.valueAsNumber || undefined;
    if (!input.reportValidity() || typed === capacity) return;
    change(
      "Set the capacity",
      editSource(id, ({ display }) => ({
        display: { ...display, capacities: { ...capacities, [resource]: typed } },
      })),
    );
  }

  return (
    <label className="option" title={label}>
      <span className="quiet">Capacity</span>
      <input
        key={`${resource} ${capacity}`}
        className="capacity"
        type="number"
        min={1}
        aria-label={label}
        defaultValue={capacity}
        placeholder={String((resource === "cores" && machineSize) || "unknown")}
        onBlur={({ target }) => target.validity.valid && commit(target)}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && commit(currentTarget)}
      />
    </label>
  );
}
