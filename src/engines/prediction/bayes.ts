import jStat from "jstat";
import { HOUR } from "../../math/calendar";
import { classLadder } from "./class-ladder";
import { capped, logOf, type MakePredictor } from "./predictor";

/** How many jobs a prior's mean and its variance count for. */
const PRIOR = { mean: 1, variance: 3 };
/** The prior variance of a run time's logarithm, before any job has finished. */
const VAGUE_VARIANCE = 4;
const NO_JOBS = { count: 0, sum: 0, squares: 0 };

type Sums = typeof NO_JOBS;

/** Student's t distribution of the next logarithm. */
interface Predictive {
  centre: number;
  /** The square of its scale. */
  variance: number;
  freedom: number;
}

/** The conjugate update of a normal distribution with unknown mean and variance. */
export function posterior(
  prior: Omit<Predictive, "freedom">,
  { count, sum, squares }: Sums,
): Predictive {
  const weight = PRIOR.mean + count;
  const freedom = PRIOR.variance + count;
  const centre = (PRIOR.mean * prior.centre + sum) / weight;
  const spread = squares + PRIOR.mean * prior.centre ** 2 - weight * centre ** 2;
  const noise = (PRIOR.variance * prior.variance + Math.max(0, spread)) / freedom;
  return { centre, variance: noise * (1 + 1 / weight), freedom };
}

/**
 * Each class is log-normal. Its prior comes from the other jobs of its parent class, so that no job
 * counts twice.
 */
export const bayes: MakePredictor = (jobs, { classes }) => {
  const request = jobs.numbers("requestedTime");
  const ladderOf = classLadder(jobs, classes, () => ({ ...NO_JOBS }));
  return {
    forecast(job) {
      const ladder = ladderOf(job);
      let belief = { centre: Math.log(HOUR), variance: VAGUE_VARIANCE, freedom: PRIOR.variance };
      for (const [rung, { count, sum, squares }] of ladder.entries()) {
        const child = ladder[rung + 1] ?? NO_JOBS;
        if (count === child.count) continue;
        belief = posterior(belief, {
          count: count - child.count,
          sum: sum - child.sum,
          squares: squares - child.squares,
        });
      }
      const { centre, freedom } = belief;
      const scale = Math.sqrt(belief.variance);
      return {
        point: capped(Math.exp(centre), request[job]),
        quantile: (share) => Math.exp(centre + scale * jStat.studentt.inv(share, freedom)),
        cdf: (runtime) => jStat.studentt.cdf((Math.log(runtime) - centre) / scale, freedom),
        logDensity: (runtime) =>
          logOfStudent((logOf(runtime) - centre) / scale, freedom) - Math.log(scale),
      };
    },
    learn(job, runtime) {
      const y = logOf(runtime);
      for (const sums of ladderOf(job)) {
        sums.count++;
        sums.sum += y;
        sums.squares += y * y;
      }
    },
    forget() {},
  };
};

function logOfStudent(t: number, freedom: number): number {
  const half = (freedom + 1) / 2;
  const constant =
    jStat.gammaln(half) - jStat.gammaln(freedom / 2) - Math.log(freedom * Math.PI) / 2;
  return constant - half * Math.log1p((t * t) / freedom);
}
