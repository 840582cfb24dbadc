import { DAY, HOUR } from "../../math/calendar";

/**
 * What is watched for new records: a mean over `span`, of the values or of the changes between them.
 * A record must pass the earlier range by `margin` times that range.
 */
const SIGNALS = [
  { name: "value", span: 0, margin: 0.03, ofChanges: false },
  { name: "hourly mean", span: HOUR, margin: 0.3, ofChanges: false },
  { name: "daily mean", span: DAY, margin: 0.3, ofChanges: false },
  { name: "hourly variation", span: HOUR, margin: 0.3, ofChanges: true },
] as const;
type Signal = (typeof SIGNALS)[number];

/** A signal is judged once it has been known for a day, for this many spans and for this many samples. */
const LEAST_SPANS = 6;
const LEAST_SAMPLES = 24;
const MERGED_WITHIN = 6 * HOUR;
/** A smaller relative difference comes from rounding in the running sums. */
const ROUNDING = 1e-9;

/** A new record of a signal. `strength` is the share of the signal's range that it adds. */
interface Peak extends Record<"index" | "time" | "value" | "low" | "high" | "strength", number> {
  signal: Signal["name"];
  /** The series' own value at that time. */
  sample: number;
}

export interface Excursion {
  from: number;
  to: number;
  samples: number;
  /** Its strongest record of the value itself, or else of any signal. */
  peak: Peak;
}

/**
 * Samples that set a clear record, each judged by earlier samples alone, and merged when close.
 * At the indices in `changes` a jump is expected, and the new level is learnt without being judged.
 */
export function excursionsOf(
  times: Float64Array,
  values: Float64Array,
  changes?: Set<number>,
): Excursion[] {
  const found: Excursion[] = [];
  const watches = SIGNALS.map((signal) => new RecordWatch(signal, values.length));
  let [previous, changedAt] = [-1, -Infinity];
  for (let index = 0; index < values.length; index++) {
    const time = times[index];
    const sample = values[index];
    if (changes?.has(index)) changedAt = NaN;
    if (!Number.isFinite(sample)) continue;
    if (Number.isNaN(changedAt)) changedAt = time;
    const change = previous < 0 ? 0 : Math.abs(sample - values[previous]);
    let peak: Peak | undefined;
    for (const watch of watches) {
      const { name, span, ofChanges } = watch.signal;
      const strength = watch.add(time, ofChanges ? change : sample);
      // A jump takes one span to pass through the mean, and another to reach the range.
      if (strength === 0 || time - changedAt <= 2 * span + HOUR) continue;
      const { value, low, high } = watch;
      peak = clearer(peak, { signal: name, index, time, sample, value, low, high, strength });
    }
    if (peak) {
      const open = found.at(-1);
      if (open && (time - open.to <= MERGED_WITHIN || open.to === times[previous])) {
        open.to = time;
        open.samples++;
        open.peak = clearer(open.peak, peak);
      } else found.push({ from: time, to: time, samples: 1, peak });
    }
    previous = index;
  }
  return found;
}

function clearer(held: Peak | undefined, next: Peak): Peak {
  const rank = ({ signal, strength }: Peak) => strength + (signal === "value" ? 1 : 0);
  return held && rank(held) >= rank(next) ? held : next;
}

/** A signal's latest value, and its range up to one span earlier, so that a slow change adds up. */
class RecordWatch {
  readonly signal: Signal;
  value = NaN;
  low = Infinity;
  high = -Infinity;
  readonly #times: Float64Array;
  readonly #inputs: Float64Array;
  readonly #means: Float64Array;
  /** The latest span is [oldest, end) in those arrays. */
  #oldest = 0;
  #end = 0;
  #sum = 0;
  #unbrokenSince = NaN;
  #knownSince = Infinity;
  #learnt = 0;

  constructor(signal: Signal, length: number) {
    this.signal = signal;
    [this.#times, this.#inputs, this.#means] = [0, 1, 2].map(() => new Float64Array(length));
  }

  /** Gives the strength of the record that this input sets, or 0. */
  add(time: number, input: number): number {
    const { span, margin } = this.signal;
    const at = this.#end++;
    while (this.#oldest < at && this.#times[this.#oldest] <= time - span) this.#learnOldest();
    // A mean across a gap would rest on too few samples.
    if (at === 0 || time - this.#times[at - 1] > span / 2) this.#unbrokenSince = time;
    this.#sum = this.#oldest < at ? this.#sum + input : input;
    this.value = time - this.#unbrokenSince >= span ? this.#sum / (this.#end - this.#oldest) : NaN;
    this.#times[at] = time;
    this.#inputs[at] = input;
    this.#means[at] = this.value;

    const { value, low, high } = this;
    const beyond = Math.max(low - value, value - high);
    const isRecord =
      beyond > margin * (high - low) + ROUNDING * Math.abs(high) &&
      this.#learnt >= LEAST_SAMPLES &&
      time - this.#knownSince >= Math.max(DAY, LEAST_SPANS * span);
    return isRecord ? beyond / (beyond + high - low) : 0;
  }

  #learnOldest(): void {
    const at = this.#oldest++;
    this.#sum -= this.#inputs[at];
    if (Number.isNaN(this.#means[at])) return;
    this.low = Math.min(this.low, this.#means[at]);
    this.high = Math.max(this.high, this.#means[at]);
    if (this.#learnt++ === 0) this.#knownSince = this.#times[at];
  }
}
