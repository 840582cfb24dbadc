import { countAtMost } from "../../../math/order";
import { SortedWindow } from "../../../math/recent";
import type { Forecast } from "../predictor";
import { AlarmResponse, type ChangeDetector } from "./alarms";
import { bestOf, type ModelId } from "./models";

export const LEAST_RESIDUALS = 20;
const MOST_RESIDUALS = 200;

/** The model and residuals learned from one class's finished jobs. Values are logarithms. */
export class ClassState {
  count = 0;
  next = NaN;
  readonly residuals = new SortedWindow(MOST_RESIDUALS);
  readonly response?: AlarmResponse;
  readonly #model: (y: number) => number;
  /** A snapshot of the residuals, shared by all forecasts until the next job ends. */
  #issued?: number[];

  constructor(ids: ModelId[], watch?: ChangeDetector) {
    this.response = watch && new AlarmResponse(watch);
    this.#model = bestOf(ids);
  }

  /** `issued` is the forecast that the job had at its submission. */
  add(y: number, issued: number): void {
    this.count++;
    this.#issued = undefined;
    if (!Number.isNaN(issued)) this.residuals.add(y - issued);
    const usual = this.#model(y);
    this.next = this.response?.add(y, y - this.next, usual) ?? usual;
  }

  /**
   * A forecast distribution made of this class's residuals around a point. There must be some
   * residuals.
   */
  around(point: number, widening = 1): Forecast {
    this.#issued ??= this.residuals.ascending.slice();
    const residuals = this.#issued;
    const { length } = residuals;
    const ranked = (share: number) => residuals[Math.min(Math.floor(share * length), length - 1)];
    return {
      point,
      quantile: (share) => point * Math.exp(widening * ranked(share)),
      cdf: (value) => countAtMost(residuals, Math.log(value / point) / widening) / length,
    };
  }
}
