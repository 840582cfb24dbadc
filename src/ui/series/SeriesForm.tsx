import { analysisById } from "../../analysis/catalogue";
import { TRACE_MEASURES } from "../../result/trace-measures";
import { RunForm } from "../components/RunForm";
import { shownRuns } from "../state/runs";
import { useTrace } from "../state/traces";

/** A run's form, with menus of the dataset's measures. It asks for a series only if there are several. */
export function SeriesForm({ analysisId }: { analysisId: string }) {
  const trace = useTrace();
  const measures =
    trace.info.kind === "jobs"
      ? Object.entries(TRACE_MEASURES).map(([key, label]) => ({ key, label }))
      : [
          { key: "", label: "auto" },
          ...trace.fields.filter(({ unit }) => unit !== "time" && unit !== "text"),
        ];
  const menu = (name: string, label: string) => (value: string) => (
    <select name={name} defaultValue={value} aria-label={label}>
      {measures.map(({ key, label }) => (
        <option key={key} value={key}>
          {label}
        </option>
      ))}
    </select>
  );
  const controls = {
    measure: menu("measure", "Measure"),
    load: menu("load", "Load"),
    memory: menu("memory", "Memory"),
  };
  const analysis = analysisById(analysisId);
  const hasSeveral =
    trace.info.kind === "series" && trace.fields.some(({ key }) => key === "series");
  const parameters = hasSeveral ? analysis.parameters : analysis.parameters.omit({ series: true });
  return (
    <RunForm
      analysis={{ ...analysis, parameters }}
      initial={shownRuns(trace, analysisId)[0]?.parameters}
      controls={controls}
    />
  );
}
