import type { Parameters } from "../../contracts/analysis";
import { type Parameter, parametersOf } from "../../contracts/parameters";
import { analysisById } from "../../project/catalogue";
import { inSentence } from "../../trace/format";
import { ALL_RESOURCES } from "../../trace/resources";
import { withResource } from "../state/resource";
import { useTrace } from "../state/traces";
import { useView } from "../state/views";

const CHOICE_LABELS: Record<string, string> = {
  ...Object.fromEntries(
    ALL_RESOURCES.map(({ hours, hoursLabel }) => [hours, inSentence(hoursLabel)]),
  ),
  gpus: "GPUs",
  requestedMemory: "requested memory",
  job: "job number",
  tail: "complementary",
  runtime: "run time",
  interarrival: "inter-arrival time",
  scatter: "scatter or density",
  box: "box plot",
  heat: "heat map",
};
const BIN_COUNTS = [5, 10, 20, 30, 50, 100, 200, 400];

interface Props {
  analysis: string;
  names: string[];
  /** Returns other parameters to change along with a choice. */
  onChange?: (choice: string) => Parameters;
}

/** Menus for some parameters of a live analysis, made from its declaration. */
export function Options({ analysis, names, onChange }: Props) {
  const { resource } = useTrace();
  const { parameters: stored, set } = useView(analysis);
  const parameters = withResource(analysis, stored, resource);
  const ofOthers: string[] = ALL_RESOURCES.filter(({ id }) => id !== resource).flatMap(
    ({ size, hours }) => [size, hours],
  );
  const declared = parametersOf(analysisById(analysis));
  return names
    .flatMap((name) => declared.find((each) => each.name === name) ?? [])
    .map((parameter) => {
      const { name, label, help } = parameter;
      const value = String(parameters[name] ?? parameter.default ?? "");
      return (
        <label key={name} className="option" title={help}>
          <span className="quiet">{label}</span>
          <select
            aria-label={label}
            value={value}
            onChange={({ target }) =>
              set({ ...onChange?.(target.value), [name]: target.value || undefined })
            }
          >
            {choicesOf(parameter, value)
              .filter((choice) => choice === value || !ofOthers.includes(choice))
              .map((choice) => (
                <option key={choice} value={choice}>
                  {name === "kind" && choice === "time"
                    ? "time series"
                    : (CHOICE_LABELS[choice] ?? (choice || "auto"))}
                </option>
              ))}
          </select>
        </label>
      );
    });
}

function choicesOf(parameter: Parameter, value: string | number): string[] {
  return parameter.enum ?? [...new Set(["", ...BIN_COUNTS, value].map(String))];
}
