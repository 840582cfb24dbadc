import type { Table } from "../../figures/table";
import { FieldSelect } from "../components/FieldSelect";
import { useTrace, useWork } from "../state/traces";
import { useOption, useView } from "../state/views";

export function ColourChoice() {
  const [colour, setColour] = useOption("colour");
  const fields = useTrace().fields.map((field) =>
    // The bare name of a run's column colours each chart by its own run.
    field.alias ? { ...field, label: field.label.replace(/\(\w+\)$/, "(each run's)") } : field,
  );
  return (
    <>
      <span className="quiet">Colour jobs by</span>
      <FieldSelect
        label="Colour jobs by"
        none="Selection"
        fields={fields}
        value={colour}
        onChange={setColour}
      />
    </>
  );
}

export function AgainstChoice({ schedules, gains }: Record<"schedules" | "gains", Table>) {
  const [, setAgainst] = useOption("against");
  const names = schedules.rows.map(({ schedule }) => String(schedule));
  const baseline =
    names.find((name) => !gains.rows.some(({ schedule }) => schedule === name)) ?? "";
  return (
    <>
      <span className="quiet">Against</span>
      <FieldSelect
        label="Against"
        fields={names.map((key) => ({ key, label: key }))}
        value={baseline}
        onChange={setAgainst}
      />
    </>
  );
}

/** Checkboxes that show open Batsim results beside the runs. */
export function BesideChoices() {
  const { id } = useTrace();
  const { inputs, setInputs } = useView("simulate");
  const results = useWork(({ open }) => open).filter(
    (trace) => trace.id !== id && trace.info.format === "Batsim results",
  );
  return results.map(({ id: source, info }) => {
    const others = inputs.filter((input) => input.source !== source);
    const isChosen = others.length < inputs.length;
    return (
      <label key={source} className="row">
        <input
          type="checkbox"
          checked={isChosen}
          onChange={() => setInputs(isChosen ? others : [...others, { name: "beside", source }])}
        />
        Show {info.name} beside the runs
      </label>
    );
  });
}
