import { max } from "d3-array";
import {
  type Outlook,
  outlookOf,
  pathOf,
  peakBound,
  runningTimeFunction,
} from "../../engines/series/running-time";
import { PREDICTORS } from "../../engines/series/task-trials";
import type { Autoregression } from "../../math/autoregression";
import { countAtMost } from "../../math/order";
import { runningSum } from "../../math/random";
import type { Assumptions } from "./declaration";

const [ORDER, WINDOW, HORIZON, STEPS_BETWEEN_FITS] = [16, 2000, 48, 48];
const FITS = { autoregression: PREDICTORS[0].fit, mean: PREDICTORS[1].fit };

/** Competing tasks, and the share of the memory in use, at even steps. */
export interface Background {
  step: number;
  load: Float64Array;
  memory: Float64Array;
}

/** A scheduler's estimates for a host at one moment. */
export interface HostForecast {
  secondsFor(work: number): number;
  /** The peak background memory use within this many seconds. */
  peakWithin(seconds: number): number;
}

export type ForecastSettings = Pick<Assumptions, "forecaster" | "caution" | "confidence">;

/** A host whose background is replayed from a series. The first part is history, and the rest loops. */
export class Host {
  readonly background: Background;
  readonly #speed: number;
  /** The index in the series of time 0. */
  readonly first: number;
  /** The cumulative work that the host can do by the end of each step. */
  readonly #supply: Float64Array;
  /** By forecaster and step. */
  readonly #forecasts: Record<string, Map<number, HostForecast>> = {};
  /** Cached per fit, since a model's error variances do not depend on the step that it forecasts from. */
  readonly #fits = new Map<
    string,
    { model: Autoregression; values: Float64Array; errors: Outlook }[]
  >();

  constructor(background: Background, speed: number, history: number) {
    const { load, step } = background;
    this.background = background;
    this.#speed = speed;
    this.first = Math.ceil(history * load.length);
    this.#supply = runningSum(load.subarray(this.first).map((z) => (speed * step) / (1 + z)));
  }

  /** The mean work that the host can do per second. */
  get rate(): number {
    return this.#workPerLoop / (this.#supply.length * this.background.step);
  }

  /** The index in the series at a simulated time. */
  indexAt(time: number): number {
    return this.first + (Math.floor(time / this.background.step) % this.#supply.length);
  }

  suppliedBy(time: number): number {
    const steps = time / this.background.step;
    const loops = Math.floor(Math.floor(steps) / this.#supply.length);
    const i = this.indexAt(time) - this.first;
    const before = this.#supply[i - 1] ?? 0;
    return loops * this.#workPerLoop + before + (steps % 1) * (this.#supply[i] - before);
  }

  /** The true end time of `work` started at `from`. */
  endOf(work: number, from: number): number {
    const supply = this.#supply;
    const total = this.suppliedBy(from) + work;
    const loops = Math.floor(total / this.#workPerLoop);
    const rest = total - loops * this.#workPerLoop;
    const i = Math.min(countAtMost(supply, rest), supply.length - 1);
    const before = supply[i - 1] ?? 0;
    const steps = loops * supply.length + i + (rest - before) / (supply[i] - before);
    return Math.max(from, steps * this.background.step);
  }

  peakBetween(from: number, to: number): number {
    const { step, memory } = this.background;
    const steps = Math.max(1, Math.ceil(to / step) - Math.floor(from / step));
    const first = this.indexAt(from);
    const wrapped = Math.max(0, first + steps - memory.length);
    const parts = [
      memory.subarray(first, first + steps),
      memory.subarray(this.first, this.first + wrapped),
    ];
    return max(parts, (part) => max(part)) ?? 0;
  }

  perfectForecastAt(now: number): HostForecast {
    return {
      secondsFor: (work) => this.endOf(work, now) - now,
      peakWithin: (seconds) => this.peakBetween(now, now + seconds),
    };
  }

  /** Uses only the steps before the current one. */
  forecastAt(now: number, settings: ForecastSettings): HostForecast {
    const known = this.indexAt(now);
    this.#forecasts[settings.forecaster] ??= new Map();
    const forecasts = this.#forecasts[settings.forecaster];
    if (!forecasts.has(known)) forecasts.set(known, this.#forecast(known, settings));
    return forecasts.get(known) as HostForecast;
  }

  get #workPerLoop(): number {
    return this.#supply[this.#supply.length - 1];
  }

  #forecast(known: number, { forecaster, caution, confidence }: ForecastSettings): HostForecast {
    const { step, load, memory } = this.background;
    if (forecaster === "last")
      return {
        secondsFor: (work) => (work * (1 + load[known - 1])) / this.#speed,
        peakWithin: () => memory[known - 1],
      };
    const fitted = known - ((known - this.first) % STEPS_BETWEEN_FITS);
    const key = `${forecaster} ${fitted}`;
    const fits =
      this.#fits.get(key) ??
      [load, memory].map((values) => {
        const past = values.subarray(Math.max(0, fitted - WINDOW), fitted);
        const model = FITS[forecaster](past, ORDER);
        return { model, values, errors: outlookOf(model, past, HORIZON) };
      });
    this.#fits.set(key, fits);
    const [loads, memories] = fits.map(({ model, values, errors }) => ({
      ...errors,
      path: pathOf(model, values.subarray(0, known), HORIZON),
    }));
    const pace = runningTimeFunction(loads, caution);
    const bounds: number[] = [];
    return {
      secondsFor: (work) => step * pace(work / this.#speed / step),
      peakWithin(seconds) {
        const steps = Math.min(HORIZON, Math.max(1, Math.ceil(seconds / step)));
        bounds[steps] ??= peakBound(
          { ...memories, path: memories.path.subarray(0, steps) },
          confidence,
        );
        return bounds[steps];
      },
    };
  }
}
