import { FigureCard } from "../chart/FigureCard";
import { FieldSelect, groupingsOf } from "../components/FieldSelect";
import { Options } from "../components/Options";
import { View } from "../components/View";
import { PageBar } from "../components/ViewLinks";
import { ComputedColumns } from "../jobs/ComputedColumns";
import { useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";
import { useView } from "../state/views";

/** The parameters that each kind of chart uses. */
const PARAMETERS_BY_KIND: Record<string, string[]> = {
  histogram: ["x", "split", "xScale", "bins", "weight"],
  cumulative: ["x", "split", "xScale", "weight"],
  scatter: ["x", "y", "split", "xScale", "yScale"],
  box: ["x", "split", "xScale"],
  heat: ["x", "y", "xScale", "yScale", "bins", "weight"],
  time: ["x", "y", "statistic", "split", "yScale", "bins", "weight"],
};

export function ChartBuilder() {
  const trace = useTrace();
  const shown = usePresentation("chart");
  const { parameters, set } = useView("chart");
  const kind = String(parameters.kind ?? "histogram");
  const applicable = PARAMETERS_BY_KIND[kind] ?? [];
  const columns = trace.fields.filter(({ alias }) => !alias);
  const numbers = columns.filter(({ unit }) => unit !== "text");
  const allFields = [
    ...numbers,
    ...groupingsOf(trace).filter(({ key }) => !numbers.some((field) => field.key === key)),
  ];
  const plotted = kind === "histogram" || kind === "heat" ? allFields : numbers;
  const isTime = kind === "time";
  const menus = [
    {
      name: "x",
      label: "X",
      none: "auto",
      fields: isTime ? numbers.filter(({ unit }) => unit === "time") : plotted,
    },
    { name: "y", label: "Y", none: isTime ? "amount of jobs" : "auto", fields: plotted },
    { name: "split", label: "Split by", none: "nothing" },
  ];
  const unused = isTime ? (parameters.y ? "weight" : "statistic") : "";
  const controls = (
    <>
      <PageBar>
        <ComputedColumns className="button" />
      </PageBar>
      <div className="card builder options">
        <Options
          analysis="chart"
          names={["kind"]}
          onChange={(chosen) => (isTime || chosen === "time" ? { x: undefined, y: undefined } : {})}
        />
        {menus
          .filter(({ name }) => applicable.includes(name))
          .map(({ name, ...menu }) => (
            <span key={name} className="option">
              <span className="quiet">{menu.label}</span>
              <FieldSelect
                {...menu}
                value={String(parameters[name] ?? "")}
                onChange={(field) => set({ [name]: field || undefined })}
              />
            </span>
          ))}
        <Options
          analysis="chart"
          names={applicable.filter(
            (name) => name !== unused && !menus.some((menu) => menu.name === name),
          )}
        />
      </div>
    </>
  );
  return (
    <View shown={shown} controls={controls}>
      <div className="grid">
        <FigureCard figure={shown.figures.chart} className="whole large" />
      </div>
    </View>
  );
}
