import { ADDITIVE_UNITS, type TableRole } from "../../analyses/report/declaration";
import type { ReportSummary } from "../../figures/report";
import { partsOf } from "../../trace/grouping-names";
import { RESOURCES } from "../../trace/resources";
import { Choice } from "../components/controls";
import { chooseFiles } from "../shell/FileInput";
import { joinTable, sourceCalled } from "../state/side-tables";
import { useTrace, useWork } from "../state/traces";
import { useView } from "../state/views";
import { Entry } from "./Entry";

const OPEN = "open";

/** `form` is absent when the report has failed. The fields stay, so that the cause can be fixed. */
export function ReportForm({ form }: { form?: ReportSummary["form"] }) {
  const trace = useTrace();
  const { parameters, inputs, set } = useView("report");
  const tables = useWork((work) => work.open).filter(({ info }) => info.kind === "table");
  const tableFor = (role: TableRole) => tables.find(({ id }) => id === sourceCalled(inputs, role));
  const table = tableFor("table");
  const texts = trace.fields.filter(({ key, unit }) => unit === "text" && key !== "id");

  const amounts = trace.fields.filter(({ unit }) => ADDITIVE_UNITS.includes(unit));
  const [first, ...others] = partsOf(form?.by ?? String(parameters.by ?? ""));
  const breakDown = (...fields: string[]) =>
    set({ by: fields.filter(Boolean).join("+") || undefined });

  const choice = (
    name: string,
    label: string,
    among: { key: string; label: string }[],
    found?: string,
    choose = (chosen: string) => set({ [name]: chosen || undefined }),
  ) => {
    const value = found ?? String(parameters[name] ?? "");
    return (
      <Choice
        label={label}
        value={value}
        options={[...new Set([...among.map(({ key }) => key), value])]}
        labels={Object.fromEntries([["", "–"], ...among.map((each) => [each.key, each.label])])}
        onChange={choose}
      />
    );
  };

  const tableChoice = (role: TableRole, label: string) => (
    <Choice
      label={label}
      value={tableFor(role)?.id ?? ""}
      options={["", ...tables.map(({ id }) => id), OPEN]}
      labels={{
        "": "None",
        [OPEN]: "Open or drop one…",
        ...Object.fromEntries(tables.map(({ id, info }) => [id, info.name])),
      }}
      onChange={(id) => (id === OPEN ? chooseFiles() : joinTable(trace, role, id || undefined))}
    />
  );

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
        choice("by", "Breakdown", [{ key: "", label: "Automatic" }, ...texts], first, (field) =>
          field ? breakDown(field, ...others.filter((each) => each !== field)) : breakDown(),
        )}
      {texts.length > 1 &&
        first &&
        choice(
          "by",
          "Then by",
          [{ key: "", label: "–" }, ...texts.filter(({ key }) => key !== first)],
          others.join("+"),
          (field) => breakDown(first, field),
        )}
      <Entry
        name="sum"
        label="Sum"
        placeholder={form?.summed.join(", ") || "e.g. billing"}
        suggestions={amounts.map(({ key }) => key)}
      />
      {(trace.resources.includes("cores") || parameters.capacity) && (
        <Entry
          name="capacity"
          label="Processors"
          placeholder={String(trace.machineSize ?? "unknown")}
          isAmount
        />
      )}
      {trace.fields.some(({ key }) => key === "gpus") && (
        <Entry name="gpuCapacity" label="GPUs" placeholder="unknown" isAmount />
      )}
      {(form?.lacksCapacityOf === RESOURCES.memory.many || parameters.memoryCapacity) && (
        <Entry name="memoryCapacity" label="Memory (GiB)" placeholder="unknown" isAmount />
      )}
      {(form?.lacksCapacityOf === RESOURCES.nodes.many || parameters.nodeCapacity) && (
        <Entry name="nodeCapacity" label="Nodes" placeholder="unknown" isAmount />
      )}
      {tableChoice("table", "Side table")}
      {table && (
        <>
          {choice("key", "Key column", table.fields, form?.join?.key)}
          {choice("on", "Matches", texts, form?.join?.on)}
          {choice("regroup", "Regroup by", table.fields, form?.join?.regroup)}
        </>
      )}
      {tableChoice("rates", "Rates")}
      {(form?.hasPlainRate || parameters.per) &&
        choice("per", "Rates are for", [{ key: "", label: "Automatic" }, ...amounts])}
      <Entry name="title" label="Title" placeholder="Usage report" />
    </div>
  );
}
