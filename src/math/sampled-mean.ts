// The AA algorithm of Dagum, Karp, Luby and Ross.

export function constantsOf(error: number, risk: number) {
  const upsilon = (e: number, d: number) => (4 * (Math.E - 2) * Math.log(2 / d)) / e ** 2;
  const rough = Math.min(0.5, Math.sqrt(error));
  const factor =
    2 *
    (1 + Math.sqrt(error)) *
    (1 + 2 * Math.sqrt(error)) *
    (1 + Math.log(1.5) / Math.log(2 / risk));
  return {
    usual: upsilon(error, risk),
    first: 1 + (1 + rough) * upsilon(rough, risk / 3),
    second: factor * upsilon(error, risk),
  };
}

export interface SampledMean {
  mean: number;
  /** How many were drawn in each step that was begun. */
  draws: number[];
  /** False if the draws ran out, and `mean` is only that of those made. */
  isGuaranteed: boolean;
}

/**
 * The mean of independent draws from [0, 1], within a relative `error` with probability 1 − `risk`.
 * A draw of NaN stops it.
 */
export function sampledMean(draw: () => number, error: number, risk: number): SampledMean {
  const { first, second } = constantsOf(error, risk);
  const draws: number[] = [];
  let [total, count, hasRunOut] = [0, 0, false];

  /** One step, which hands on each draw until it has had enough. */
  function step(
    isEnough: (made: number) => boolean,
    take: (value: number, made: number) => void,
  ): number {
    let made = 0;
    while (!hasRunOut && !isEnough(made)) {
      const value = draw();
      hasRunOut = Number.isNaN(value);
      if (hasRunOut) break;
      [total, count] = [total + value, count + 1];
      take(value, made++);
    }
    if (made > 0) draws.push(made);
    return made;
  }

  const rough =
    first /
    step(
      () => total >= first,
      () => {},
    );
  const pairs = Math.ceil((second * error) / rough);
  let [before, squares] = [0, 0];
  step(
    (made) => made >= 2 * pairs,
    (value, made) => {
      if (made % 2 === 1) squares += (value - before) ** 2 / 2;
      before = value;
    },
  );
  const needed = Math.ceil((second * Math.max(squares / pairs, error * rough)) / rough ** 2);
  const earlier = total;
  step(
    (made) => made >= needed,
    () => {},
  );
  return {
    mean: hasRunOut ? total / count : (total - earlier) / needed,
    draws,
    isGuaranteed: !hasRunOut,
  };
}
