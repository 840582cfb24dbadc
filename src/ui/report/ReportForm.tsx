import type { ReportSummary } from "../../figures/report";
import { Choice } from "../components/controls";
import { chooseFiles } from "../shell/FileInput";
import { joinTable } from "../state/side-tables";
import { useTrace, useWork } from "../state/traces";
import { useView } from "../state/views";
import { Entry } from "./Entry";

const OPEN = "open";

/** `form` is absent when the report has failed. The fields stay, so that the cause can be fixed. */
export function ReportForm({ form }: { form?: ReportSummary["form"] }) {
  const trace = useTrace();
  const { parameters, inputs, set } = useView("report");
  const tables = useWork((work) => work.open).filter(({ info }) => info.kind === "table");
  const table = tables.find(({ id }) => id === inputs[0]?.source);
  const texts = trace.fields.filter(({ key, unit }) => unit === "text" && key !== "id");

  const choice = (
    name: string,
    label: string,
    among: { key: string; label: string }[],
    found?: string,
  ) => {
    const value = found ?? String(parameters[name] ?? "");
    return (
      <Choice
        label={label}
        value={value}
        options={[...new Set([...among.map(({ key }) => key), value])]}
        labels={Object.fromEntries([["", "–"], ...among.map((each) => [each.key, each.label])])}
        onChange={(chosen) => set({ [name]: chosen || undefined })}
      />
    );
  };

  return (
    <div className="fields">
      <Entry
        name="period"
        label="Period"
        placeholder="e.g. last quarter"
        suggestions={form?.periods}
      />
      {(parameters.asOf || /^(last|this|previous) /i.test(String(parameters.period))) && (
        <Entry name="asOf" label="As of" placeholder="end of log" />
      )}
      {(texts.length > 0 || parameters.by) &&
        choice("by", "Breakdown", [{ key: "", label: "Automatic" }, ...texts], form?.by)}
      <Entry
        name="capacity"
        label="Processors"
        placeholder={String(trace.machineSize ?? "unknown")}
        isAmount
      />
      {trace.fields.some(({ key }) => key === "gpus") && (
        <Entry name="gpuCapacity" label="GPUs" placeholder="unknown" isAmount />
      )}
      <Choice
        label="Side table"
        value={table?.id ?? ""}
        options={["", ...tables.map(({ id }) => id), OPEN]}
        labels={{
          "": "None",
          [OPEN]: "Open or drop one…",
          ...Object.fromEntries(tables.map(({ id, info }) => [id, info.name])),
        }}
        onChange={(id) => (id === OPEN ? chooseFiles() : joinTable(trace, id))}
      />
      {table && (
        <>
          {choice("key", "Key column", table.fields, form?.join?.key)}
          {choice("on", "Matches", texts, form?.join?.on)}
          {choice("regroup", "Regroup by", table.fields, form?.join?.regroup)}
        </>
      )}
      <Entry name="title" label="Title" placeholder="Usage report" />
    </div>
  );
}
