import { maxIndex } from "d3-array";
import { bestMixture, type Mixture, responsibilities } from "./mixture";

/** A level's drift with each value, as a share of its regime's noise. */
const DRIFT = 0.01;

export interface Regime {
  /** The chance that it gave the latest value. */
  chance: number;
  level: number;
  /** These three are variances. */
  uncertainty: number;
  drift: number;
  noise: number;
  /** The chance of each regime after it. */
  next: number[];
}

/** Kalman filters for drifting levels, between which a Markov chain switches. After Naghshnejad. */
export class SwitchingFilter {
  readonly regimes: Regime[];

  constructor(regimes: Regime[]) {
    this.regimes = regimes;
  }

  /** Fits the regimes. The caller must still `add` the values to bring the filter up to date. */
  static fit(values: number[], mostRegimes: number): SwitchingFilter {
    const mixture = bestMixture(values, mostRegimes);
    const path = values.map((y) => maxIndex(responsibilities(mixture, y).shares));
    const counts = mixture.map(() => mixture.map(() => 1));
    for (let i = 1; i < path.length; i++) counts[path[i - 1]][path[i]]++;
    return new SwitchingFilter(
      mixture.map(({ weight, mean, variance }, k) => {
        const total = counts[k].reduce((a, b) => a + b);
        return {
          chance: weight,
          level: mean,
          uncertainty: variance,
          drift: DRIFT * variance,
          noise: variance,
          next: counts[k].map((count) => count / total),
        };
      }),
    );
  }

  /** The distribution of the next value. */
  forecast(): Mixture {
    return this.regimes.map(({ level, uncertainty, drift, noise }, k) => ({
      weight: this.regimes.reduce((sum, { chance, next }) => sum + chance * next[k], 0),
      mean: level,
      variance: uncertainty + drift + noise,
    }));
  }

  add(y: number): void {
    const { shares } = responsibilities(this.forecast(), y);
    for (const [k, regime] of this.regimes.entries()) {
      const chance = shares[k];
      const uncertainty = regime.uncertainty + regime.drift;
      const gain = uncertainty / (uncertainty + regime.noise);
      const correction = gain * (y - regime.level);
      regime.chance = chance;
      regime.level += chance * correction;
      regime.uncertainty =
        uncertainty * (1 - chance * gain) + chance * (1 - chance) * correction ** 2;
    }
  }
}
