import { use } from "react";
import { editSource } from "../../project/document";
import { ALL_RESOURCES, type ResourceId } from "../../trace/resources";
import { PlaceContext } from "../components/ViewLinks";
import { change } from "../state/history";
import { useTrace } from "../state/traces";

/** Shown in the views that follow it, if the log has more than one resource. */
export function ResourceSwitch() {
  const { id, resource, resources } = useTrace();
  const { view } = use(PlaceContext);
  const choices = ALL_RESOURCES.filter(
    (each) => each.id === resource || resources.includes(each.id),
  );
  if (!view?.followsResource || choices.length < 2) return null;
  const choose = (next: ResourceId) =>
    change(
      "Switch the resource",
      editSource(id, ({ display }) => ({ display: { ...display, resource: next } })),
    );
  return (
    <label className="option" title="What size, use, utilisation and weight mean in every view">
      <span className="quiet">Resource</span>
      <select
        aria-label="Resource"
        value={resource}
        onChange={({ target }) => choose(target.value as ResourceId)}
      >
        {choices.map((each) => (
          <option key={each.id} value={each.id}>
            {each.label}
          </option>
        ))}
      </select>
    </label>
  );
}
