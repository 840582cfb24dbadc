import { sort } from "d3-array";
import { scheduleOf } from "../../../../engines/scheduling/schedule";
import type { simulation } from "../../../../engines/scheduling/simulation";
import { rowsByPool } from "../../../../engines/scheduling/simulator";
import { gather } from "../../../../math/order";
import { rowSetOf } from "../../../../query/row-set";
import { type Metrics, metricsOf } from "../../metrics";
import type { Trial } from "../trials";

/** On nodes, with how many there were of the kind that is sized. */
export type Sized = Trial & { nodes?: number };

/** The answer for a machine or a pool, and all the sizes that were tried, from the smallest. */
export interface Search {
  enough: Sized;
  tried: Sized[];
  /** If there are several. */
  pools?: Search[];
}

type Replayed = ReturnType<typeof simulation>;

/**
 * Finds the smallest size of each pool at which its jobs meet the target, starting from `first`.
 * Each replay tries one size for every pool.
 */
export function search(
  bounds: { least: number; first: number }[],
  { metric, target, tau }: { metric: keyof Metrics; target: number; tau: number },
  replayOn: (sizes: number[]) => Replayed,
): Search {
  const trials = new Map<string, { whole: Metrics; pools: Metrics[] }>();
  const searches = bounds.map(({ least, first }) => smallestSufficient(least, first));
  let steps = searches.map((each) => each.next());
  for (;;) {
    const sizes = steps.map(({ value }) => value);
    const trial = trials.get(sizes.join()) ?? scored(replayOn(sizes), tau);
    trials.set(sizes.join(), trial);
    const isEnough = trial.pools.map((metrics) => !(metrics[metric] >= target));
    if (steps.every(({ done }, pool) => done && isEnough[pool])) {
      const all = [...trials.values()];
      const pools = trial.pools.map((enough, pool) => ({
        enough,
        tried: bySize([...all.map((each) => each.pools[pool]), enough]),
      }));
      return pools.length === 1 ? pools[0] : { enough: trial.whole, tried: [], pools };
    }
    steps = steps.map((step, pool) => {
      if (!step.done) return searches[pool].next(isEnough[pool]);
      if (isEnough[pool]) return step;
      // Pools share their predictors, so a change to one can spoil another's answer.
      searches[pool] = smallestSufficient(step.value + 1, step.value + 1);
      return searches[pool].next();
    });
  }
}

/** Keeps the latest trial of each size, and sorts by size. */
const bySize = (tried: Metrics[]) =>
  sort(new Map(tried.map((each) => [each.processors, each])).values(), (each) => each.processors);

function scored({ schedule, scored }: Replayed, tau: number) {
  const whole = metricsOf(schedule, rowSetOf(scored));
  if (schedule.pools.length === 1) return { whole, pools: [whole] };
  const pools = rowsByPool(schedule).map((rows, pool) => {
    const [submit, wait, runtime, width, allowed] = (
      ["submit", "wait", "runtime", "width", "allowed"] as const
    ).map((name) => gather(schedule[name], rows));
    const users = { user: gather(schedule.user, rows), users: schedule.users };
    const timing = { submit, wait, runtime, width, allowed, ...users, covered: schedule.covered };
    const poolOf = new Int32Array(rows.length);
    const poolSchedule = scheduleOf({ ...timing, poolOf }, [schedule.pools[pool]], tau);
    return metricsOf(poolSchedule, rowSetOf(scored && gather(scored, rows)));
  });
  return { whole, pools };
}

/**
 * Finds a size of at least `least` that is enough while the next smaller is not, by doubling from
 * `first` and then bisecting. It yields each size to try, and receives whether that size was
 * enough.
 */
export function* smallestSufficient(
  least: number,
  first: number,
): Generator<number, number, boolean> {
  let [short, enough] = [least - 1, first];
  while (!(yield enough)) [short, enough] = [enough, 2 * enough];
  while (enough - short > 1) {
    const middle = Math.floor((short + enough) / 2);
    if (yield middle) enough = middle;
    else short = middle;
  }
  return enough;
}
