import { randomNormal } from "d3-random";
import { seededRandom } from "../math/random";
import { Workspace } from "../project/workspace";
import { read } from "./traces";

/** Each value is made from those before it, and from a standard normal draw. */
export function simulated(length, next, seed = 1) {
  const noise = randomNormal.source(seededRandom(seed))();
  const values = new Float64Array(length);
  for (let i = 0; i < length; i++) values[i] = next(values, i, noise());
  return values;
}

export const firstOrder = (length, { phi, mean = 0, sigma = 1, seed }) =>
  simulated(
    length,
    (x, i, noise) => mean + phi * ((x[i - 1] ?? mean) - mean) + sigma * noise,
    seed,
  );

export const busyHost = (length) => ({
  load: firstOrder(length, { phi: 0.9, mean: 1, sigma: 0.1 }),
  memory: firstOrder(length, { phi: 0.9, mean: 40, seed: 2 }),
  memory_capacity: new Array(length).fill(64),
});

/** A column for each measure. Samples are five minutes apart unless there is a `timestamp`. */
export function seriesCsv(measures) {
  const [first] = Object.values(measures);
  const columns = { timestamp: Array.from(first, (_, i) => 1_700_006_400 + 300 * i), ...measures };
  const rows = Array.from(first, (_, i) => Object.values(columns).map((column) => column[i]));
  return `${[Object.keys(columns), ...rows].join("\n")}\n`;
}

export const seriesOf = async (measures) => new Workspace(await read(seriesCsv(measures)));
