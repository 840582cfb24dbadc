import { least } from "d3-array";
import { CATEGORY_COLOURS, type Colour } from "../../figures/figure";
import type { TableColumn } from "../../figures/table";
import type { Clock } from "../../math/calendar";
import { meanInterval, pairedDifference } from "../../math/intervals";
import type { Measure } from "../../trace/columns";
import { formatValue, inSentence } from "../../trace/format";
import { shareText } from "./words";

export interface Metric extends Measure {
  better?: "lower" | "higher";
}

export interface Policy {
  id: string;
  /** Short enough for an axis. */
  name: string;
  /** An `ideal` has knowledge or freedom that no real policy has, so the verdict ignores it. */
  role: "method" | "variant" | "baseline" | "ideal";
}

export interface ColouredPolicy extends Policy {
  colour: Colour;
}

export interface Outcome<M extends string> {
  policy: Policy;
  metrics: Record<M, number>;
}

/** The method's place in the palette: blue. */
const METHOD_COLOUR = 1;
/** Means that differ by less than this share are a tie. */
const NEGLIGIBLE = 1e-5;
const NOT_SIGNIFICANT = " (not significantly different)";
/** A label may end in a unit, as "Energy (kWh)" does. */
const UNIT_SUFFIX = / \((.+)\)$/;

/** Every policy's metrics over the repeats of one setting. */
export class Scores<M extends string = string> {
  readonly policies: ColouredPolicy[];
  readonly method: ColouredPolicy;
  readonly metrics: Record<M, Metric>;
  readonly #repeats: Outcome<M>[][];
  readonly #clock: Clock;

  constructor(repeats: Outcome<M>[][], metrics: Record<M, Metric>, clock: Clock) {
    this.#repeats = repeats;
    this.#clock = clock;
    this.metrics = metrics;
    this.policies = coloured(repeats[0].map(({ policy }) => policy));
    [this.method] = this.policies.filter(({ role }) => role === "method");
  }

  get repeats(): number {
    return this.#repeats.length;
  }

  /** For a table with a column for each metric. */
  get columns(): TableColumn[] {
    return Object.entries<Metric>(this.metrics).map(([key, { label, unit }]) => ({
      key,
      label,
      unit,
    }));
  }

  policy(id: string): ColouredPolicy {
    return this.policies.find((policy) => policy.id === id) ?? this.method;
  }

  interval(metric: M, id = this.method.id) {
    return meanInterval(this.#values(metric, id));
  }

  mean(metric: M, id = this.method.id): number {
    return this.interval(metric, id).mean;
  }

  text(metric: M, id = this.method.id): string {
    return this.format(metric, this.mean(metric, id));
  }

  format(metric: M, value: number): string {
    const { label, unit } = this.metrics[metric];
    return (
      formatValue(value, unit, this.#clock) + (UNIT_SUFFIX.exec(label)?.[1].replace(/^/, " ") ?? "")
    );
  }

  /** A difference between shares is given in percentage points. */
  formatDifference(metric: M, value: number): string {
    return this.format(metric, value).replace(/%$/, " points");
  }

  /** The metric's label as it reads inside a sentence. */
  name(metric: M): string {
    return inSentence(this.metrics[metric].label.replace(UNIT_SUFFIX, ""));
  }

  /** The best policy with one of these roles. The first wins a tie. */
  best(metric: M, ...roles: Policy["role"][]): ColouredPolicy | undefined {
    const rivals = this.policies.filter(({ role }) => roles.includes(role));
    return least(rivals, ({ id }) => this.#sign(metric) * this.mean(metric, id));
  }

  /** Compares two policies by the paired differences of their repeats. */
  against(metric: M, id: string, subject = this.method.id) {
    const paired = pairedDifference(this.#values(metric, subject), this.#values(metric, id));
    const { difference, low, high } = paired;
    const whole = this.metrics[metric].unit === "share" ? 1 : Math.abs(this.mean(metric, subject));
    const isTie = !(Math.abs(difference) > NEGLIGIBLE * whole);
    const clear = this.#sign(metric) * difference < 0 ? "beats" : "loses";
    return {
      ...paired,
      verdict: isTie ? "ties" : low <= 0 && high >= 0 ? "unclear" : clear,
    } as const;
  }

  /** As in "12 min, against 14 min under FIFO (not significantly different)". */
  versus(metric: M, id: string, rival: string): string {
    const doubt = this.against(metric, id).verdict === "unclear" ? NOT_SIGNIFICANT : "";
    return `${this.text(metric)}, against ${this.text(metric, id)} ${rival}${doubt}`;
  }

  /** As in "cuts the mean wait by 12%" or "raises the cost by 3% (not significant)". */
  effect(
    metric: M,
    id: string,
    { what = `the ${this.name(metric)}`, own: subject = this.method.id } = {},
  ) {
    const { verdict, difference } = this.against(metric, id, subject);
    if (Number.isNaN(difference)) return `leaves ${what} unknown`;
    if (verdict === "ties") return `does not change ${what}`;
    const share = Math.abs(difference / this.mean(metric, id));
    const size = share < Infinity ? shareText(share) : this.format(metric, Math.abs(difference));
    return `${difference < 0 ? "cuts" : "raises"} ${what} by ${size}${verdict === "unclear" ? " (not significant)" : ""}`;
  }

  #sign(metric: M): number {
    return this.metrics[metric].better === "higher" ? -1 : 1;
  }

  #values(metric: M, id: string): number[] {
    return this.#repeats.map(
      (outcomes) => outcomes.find(({ policy }) => policy.id === id)?.metrics[metric] ?? NaN,
    );
  }
}

function coloured(policies: Policy[]): ColouredPolicy[] {
  const others = policies.filter(({ role }) => role === "baseline" || role === "variant");
  return policies.map((policy) => {
    const place = others.indexOf(policy);
    const colour = (place < METHOD_COLOUR ? place : place + 1) % CATEGORY_COLOURS;
    const fixedColour = policy.role === "method" ? METHOD_COLOUR : "ink";
    return { ...policy, colour: place < 0 ? fixedColour : colour };
  });
}
