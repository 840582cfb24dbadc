export const [CPU_BOUND, NETWORK_BOUND] = [0, 1];

/**
 * Interference coefficients, indexed by the sum of two kinds: CPU with CPU, mixed, network with
 * network.
 */
export type Coefficients = number[];

const [FIRST_VARIANCE, DRIFT, NOISE] = [0.04, 0.001, 0.01];
const SWEEPS = 30;

/** The demands on one host. */
export class HostDemand {
  /** By kind. */
  readonly sums = [0, 0];
  readonly #squares = [0, 0];

  clear(): void {
    this.sums.fill(0);
    this.#squares.fill(0);
  }

  add(kind: number, demand: number, sign = 1): void {
    this.sums[kind] += sign * demand;
    this.#squares[kind] += sign * demand ** 2;
  }

  /** The factor by which a guest's neighbours multiply the CPU that it needs. */
  factorOn(kind: number, demand: number, coefficients: Coefficients): number {
    return (
      1 +
      coefficients[2 * kind] * (this.sums[kind] - demand) +
      coefficients[1] * this.sums[1 - kind]
    );
  }

  /** The CPU that all need together. */
  need([cpu, mixed, network]: Coefficients): number {
    const [a, b] = this.sums;
    const squares = this.#squares;
    return a + b + cpu * (a * a - squares[0]) + network * (b * b - squares[1]) + 2 * mixed * a * b;
  }

  /** How much a new guest would add to `need`. */
  increase(kind: number, demand: number, coefficients: Coefficients): number {
    return demand * (2 * this.factorOn(kind, 0, coefficients) - 1);
  }
}

/** A scalar Kalman filter for one machine's factor. */
export class FactorFilter {
  estimate = 1;
  variance = FIRST_VARIANCE;

  add(measured: number): void {
    const variance = this.variance + DRIFT;
    const gain = variance / (variance + NOISE);
    this.estimate += gain * (measured - this.estimate);
    this.variance = (1 - gain) * variance;
  }

  /** Resets the variance, for when the machine's neighbours change. */
  resetVariance(): void {
    this.variance = FIRST_VARIANCE;
  }
}

/** Non-negative least squares of measured factors on the neighbours' demand of each kind. */
export class CoefficientFit {
  readonly coefficients: Coefficients = [0, 0, 0];
  /** The normal equations. The only cross terms are between a same-kind coefficient and the mixed one. */
  readonly #squares = [0, 0, 0];
  readonly #products = [0, 0, 0];
  readonly #moments = [0, 0, 0];

  add(kind: number, alike: number, unlike: number, measured: number): void {
    const sameKind = 2 * kind;
    this.#squares[sameKind] += alike ** 2;
    this.#squares[1] += unlike ** 2;
    this.#products[sameKind] += alike * unlike;
    this.#moments[sameKind] += alike * (measured - 1);
    this.#moments[1] += unlike * (measured - 1);
  }

  /** By coordinate descent, from the last solution. */
  solve(): void {
    const { coefficients } = this;
    const products = this.#products;
    const update = (i: number, explained: number) => {
      if (this.#squares[i] > 1e-12)
        coefficients[i] = Math.max(0, (this.#moments[i] - explained) / this.#squares[i]);
    };
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      update(0, products[0] * coefficients[1]);
      update(2, products[2] * coefficients[1]);
      update(1, products[0] * coefficients[0] + products[2] * coefficients[2]);
    }
  }
}
