import { analysisById } from "../../project/catalogue";
import { TRACE_MEASURES } from "../../trace/series";
import { RunForm } from "../components/RunForm";
import { shownRuns } from "../state/runs";
import { useTrace } from "../state/traces";
import { usePresentation } from "../state/use-presentation";

interface Props {
  analysisId: string;
  /** The label of the empty choice: what the analysis uses if no series is chosen. */
  unsetSeries: string;
}

/** A run's form, with menus of the dataset's measures. It asks for a series only if there are several. */
export function SeriesForm({ analysisId, unsetSeries }: Props) {
  const trace = useTrace();
  const isSeries = trace.info.kind === "series";
  const numericFields = trace.fields.filter(({ unit }) => unit !== "time" && unit !== "text");
  const measures = isSeries
    ? [["", "auto"], ...numericFields.map(({ key, label }) => [key, label])]
    : Object.entries(TRACE_MEASURES);
  const menu = (name: string, label: string) => (value: string) => (
    <Menu name={name} label={label} value={value} choices={measures} />
  );
  const controls = {
    measure: menu("measure", "Measure"),
    load: menu("load", "Load"),
    memory: menu("memory", "Memory"),
    series: (value: string) => <SeriesMenu value={value} unset={unsetSeries} />,
  };
  const analysis = analysisById(analysisId);
  const hasSeveral = isSeries && trace.fields.some(({ key }) => key === "series");
  const parameters = hasSeveral ? analysis.parameters : analysis.parameters.omit({ series: true });
  return (
    <RunForm
      analysis={{ ...analysis, parameters }}
      initial={shownRuns(trace, analysisId)[0]?.parameters}
      controls={controls}
    />
  );
}

function SeriesMenu({ value, unset }: { value: string; unset: string }) {
  const listed = usePresentation("series").tables.series?.rows ?? [];
  // Include the current value, so that it shows before the list has loaded.
  const names = new Set(["", value, ...listed.map(({ series }) => String(series ?? ""))]);
  const choices = [...names].map((name) => [name, name || unset]);
  return <Menu name="series" label="Series" value={value} choices={choices} />;
}

function Menu(props: { name: string; label: string; value: string; choices: string[][] }) {
  const { name, label, value, choices } = props;
  return (
    <select className="narrow-menu" name={name} defaultValue={value} aria-label={label}>
      {choices.map(([key, text]) => (
        <option key={key} value={key}>
          {text}
        </option>
      ))}
    </select>
  );
}
