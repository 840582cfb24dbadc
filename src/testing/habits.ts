import { randomNormal } from "d3-random";
import { seededRandom } from "../math/random";

/** Jobs a minute apart, whose users each have a run time of their own, with log-normal noise. */
export function habitualJobs(count, { seed = 1, users = 4, spread = 0.5, ...fields } = {}) {
  const random = seededRandom(seed);
  const noise = randomNormal.source(random)(0, spread);
  return Array.from({ length: count }, (_, i) => {
    const user = Math.floor(random() * users);
    const runtime = Math.ceil(30 * 3 ** user * Math.exp(noise()));
    return { submit: 60 * i, wait: Math.floor(random() * 200), runtime, user, ...fields };
  });
}

/** One user's jobs, each of which ends before the next comes. */
export const inTurn = (runtimes, more = {}) =>
  runtimes.map((runtime, i) => ({ submit: i * 1e6, wait: 0, runtime, user: 1, ...more }));
