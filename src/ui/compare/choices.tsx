import type { SyntheticEvent } from "react";
import { CATEGORY_COLOURS } from "../../figures/figure";
import { type OpenTrace, useTrace } from "../state/traces";
import { useView } from "../state/views";

const PERIODS = { first: "First period", second: "Second period" };
/** Each trace needs a colour, and the open one has the first. */
const MAX_OTHERS = CATEGORY_COLOURS - 1;

export const asInputs = (traces: OpenTrace[]) =>
  traces.slice(0, MAX_OTHERS).map(({ id }) => ({ name: "other", source: id }));

export function PeriodFields() {
  const { id, clock } = useTrace();
  const { parameters, set } = useView("compare");
  const isGiven = parameters.first || parameters.second;
  const examples =
    clock.origin === null
      ? "30d..60d or last 7 days"
      : "2024-Q1, 2024-03, 2024-01-15..2024-02-14 or last month";

  function submit(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    const typed = [...new FormData(event.currentTarget)];
    set({
      ...Object.fromEntries(typed.map(([name, text]) => [name, String(text).trim() || undefined])),
      between: "periods",
    });
  }

  return (
    <form className="fields periods" aria-label="Periods" onSubmit={submit}>
      {Object.entries(PERIODS).map(([name, label]) => (
        <input
          key={`${id} ${name} ${parameters[name]}`}
          name={name}
          aria-label={label}
          title={`${label}, such as ${examples}`}
          placeholder={
            isGiven
              ? "the rest"
              : `${name} half, or ${clock.origin === null ? "30d..60d" : "2024-Q1"}`
          }
          defaultValue={parameters[name]?.toString()}
          autoComplete="off"
        />
      ))}
      <button type="submit" className="button primary">
        Compare
      </button>
    </form>
  );
}

/** The other open job traces, and the ones chosen for comparison. */
export type TraceChoice = Record<"others" | "chosen", OpenTrace[]>;

export function TraceChoices({ others, chosen }: TraceChoice) {
  const { setInputs } = useView("compare");
  return (
    <div className="fields">
      {others.map((trace) => {
        const isChosen = chosen.includes(trace);
        const toggled = others.filter((each) => chosen.includes(each) !== (each === trace));
        return (
          <label key={trace.id} className="row">
            <input
              type="checkbox"
              checked={isChosen}
              disabled={toggled.length === 0 || toggled.length > MAX_OTHERS}
              onChange={() => setInputs(asInputs(toggled))}
            />
            {trace.info.name}
          </label>
        );
      })}
    </div>
  );
}
