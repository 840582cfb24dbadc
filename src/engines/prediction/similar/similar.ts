import { seededRandom } from "../../../math/random";
import type { Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";
import { Pending, type Predictor } from "../predictor";
import { candidateArray } from "./candidates";
import { type JobRecord, observer, ownerField } from "./history";
import { Objective } from "./objective";
import { Habits, Situations } from "./situation";
import { Example, UserCoefficients, Weighting } from "./weighting";

/** With two candidates from each of the latest, and the standard times, these must fit `MOST_CANDIDATES`. */
const HISTORY = { latest: 32, perKind: 24 };
/** A burst of one user's jobs repeats one example, so beyond this many they are sampled. */
const BURST = 6;
/**
 * A burst's short jobs end first, so the finished ones mislead while many are unfinished. Beyond this
 * many, a growing share of the distribution, up to `most`, goes to the longer standard times.
 */
const BACKLOG_HEDGE = { most: 0.4, jobs: 100 };
/** Once the weights have settled, a share of the jobs keeps them up to date. */
const SETTLED = { jobs: 100_000, share: 0.25 };
/** Bounds the memory that a long queue takes, at about 30 kB an example. */
const MOST_EXAMPLES = 2000;

interface User {
  habits: Habits;
  coefficients: UserCoefficients;
}

interface Issued {
  record: JobRecord;
  point: Seconds;
  example?: Example;
}

/** Forecasts from the user's earlier jobs and some standard times, with weights that it learns as jobs finish. */
export function similar(jobs: Jobs): Predictor {
  const random = seededRandom(1);
  const observe = observer(jobs, HISTORY, ownerField(jobs));
  const [situations, weighting, objective] = [
    new Situations(),
    new Weighting(random),
    new Objective(),
  ];
  const users = new Map<number, User>();
  const pending = new Pending<Issued>(jobs);
  const weights = candidateArray();
  const spares: Example[] = [];
  let [examples, finished, longest] = [0, 0, 0];

  function userOf(record: JobRecord): User {
    let user = users.get(record.user);
    if (!user) {
      user = { habits: new Habits(), coefficients: new UserCoefficients() };
      users.set(record.user, user);
    }
    return user;
  }

  function isSampled({ history, placeInBatch }: JobRecord): boolean {
    const share = finished < SETTLED.jobs ? 1 : SETTLED.share;
    const burst = Math.min(history.unfinished, placeInBatch + 1);
    return random() < share * Math.min(1, BURST / burst) && examples < MOST_EXAMPLES;
  }

  /** Its example stays valid until the next forecast. */
  function close(job: number): Issued | undefined {
    const issued = pending.take(job);
    issued?.record.history.leave(issued.record);
    if (!issued?.example) return issued;
    examples--;
    spares.push(issued.example);
    return issued;
  }

  return {
    forecast(job, now) {
      const record = observe(job, now);
      const { habits, coefficients } = userOf(record);
      const example = spares.pop() ?? new Example();
      const { candidates, situation } = example;
      const elapsed = record.history.elapsed(record, now);
      candidates.fill(record, elapsed, longest);
      situations.describe(record, habits, elapsed, situation);
      habits.lastSubmitted = record;
      weighting.weigh(example, coefficients, weights);
      const point = objective.choose(candidates, weights);
      const excess = 1 - BACKLOG_HEDGE.jobs / record.history.unfinished;
      if (excess > 0) candidates.hedge(weights, BACKLOG_HEDGE.most * excess, point, weights);
      const forecast = candidates.distribution(weights);
      forecast.point = point;
      if (candidates.firstStandard === 0)
        forecast.fallback = "rest on other users' jobs, since none of the user's own had finished";
      const isKept = isSampled(record);
      if (isKept) examples++;
      else spares.push(example);
      pending.set(job, { record, point, example: isKept ? example : undefined });
      return forecast;
    },
    start(job, now) {
      const record = pending.get(job)?.record;
      record?.history.start(record, now);
    },
    learn(job, runtime, now) {
      const issued = close(job);
      if (!issued) return;
      const { record, point, example } = issued;
      const { habits, coefficients } = userOf(record);
      if (example) {
        weighting.weigh(example, coefficients, weights);
        const rewards = objective.rewards(example.candidates, weights, runtime);
        weighting.learn(example, coefficients, weights, rewards);
      }
      record.history.add(record, runtime, now);
      situations.learn(record, habits, point, runtime);
      objective.record(point, runtime);
      longest = Math.max(longest, runtime);
      finished++;
    },
    forget: close,
  };
}
