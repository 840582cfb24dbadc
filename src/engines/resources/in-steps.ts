import { cached } from "../../math/cache";

class Work<Result> {
  readonly steps: Generator<void, Result>;
  outcome?: { result: Result };

  constructor(steps: Generator<void, Result>) {
    this.steps = steps;
  }
}

/** Gives the outcome, if there is one by then. */
const takeStep = cached((work: Work<unknown>, _place: number) => {
  if (work.outcome) return work.outcome;
  const { done, value } = work.steps.next();
  if (done && value === undefined) throw new Error("The work has already failed.");
  if (done) work.outcome = { result: value };
  return work.outcome;
});

/**
 * As `cached`, for a generator: `inTurns` can break the work off wherever it yields. It must call
 * nothing that is cached, since a break there would end it.
 */
export function inSteps<Given extends unknown[], Result extends object>(
  steps: (...given: Given) => Generator<void, Result>,
) {
  const workOn = cached((...given: Given) => new Work(steps(...given)));
  return cached((...given: Given): Result => {
    const work = workOn(...given);
    // Every step is asked for again, since `inTurns` breaks off no more until it has found its last.
    for (let place = 0; ; place++) {
      const outcome = takeStep(work, place);
      if (outcome) return outcome.result as Result;
    }
  });
}
