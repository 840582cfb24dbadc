import { deviation, mean } from "d3-array";
import { mixtureNetwork } from "../../math/learning/mixture-network";
import { HELD_OUT, train } from "../../math/learning/training";
import type { Mixture } from "../../math/mixture";
import { type Random, seededRandom } from "../../math/random";
import type { Jobs } from "../../trace/jobs";
import { Examples, featureSource } from "./features";
import { logNormalForecast } from "./log-normal";
import { logOf, type Predictor, type Settings } from "./predictor";
import { untilTrained } from "./until-trained";

const FIRST_TRAINING = 500;
const MOST_EXAMPLES = 20_000;

/** A mixture density network, after Naghshnejad. It is trained afresh as the finished jobs mount up. */
export function network(
  jobs: Jobs,
  { classes, seed }: Settings,
  { components = 3, isBlind = false } = {},
): Predictor {
  const request = jobs.numbers("requestedTime");
  const source = featureSource(jobs, classes);
  const examples = new Examples(MOST_EXAMPLES);
  const random = seededRandom(seed);
  let due = FIRST_TRAINING;
  let model: ((features: number[]) => Mixture) | undefined;
  return untilTrained(jobs, {
    forecast(job, now) {
      const { count } = examples;
      if (count >= due) {
        model = trained(...examples.latest(), components, random);
        due = count + Math.min(count, Math.max(MOST_EXAMPLES, count / 8));
      }
      const known = source.of(job, now);
      const features = isBlind ? [] : known;
      examples.pending.set(job, features);
      return model && logNormalForecast(model(features), request[job]);
    },
    learn(job, runtime, now) {
      source.learn(job, runtime, now);
      examples.finish(job, logOf(runtime));
    },
    forget(job) {
      source.forget(job);
      examples.pending.delete(job);
    },
  });
}

function trained(features: number[][], targets: number[], components: number, random: Random) {
  const standardise = standardiser(features.slice(0, features.length * (1 - HELD_OUT)));
  const made = mixtureNetwork(features.map(standardise), targets, components, random);
  train(made, { examples: targets.length, random });
  return (unseen: number[]) => made.forecast(standardise(unseen));
}

/** An unknown value becomes zero, with a flag beside it. A feature that never varies is left out. */
function standardiser(features: number[][]) {
  const inputs = features[0].flatMap((_, i) => {
    const values = features.map((each) => each[i]);
    const [centre, spread] = [mean(values) ?? 0, deviation(values) ?? 0];
    const scaled = (each: number[]) => (each[i] - centre) / spread || 0;
    const flag = (each: number[]) => Number(Number.isNaN(each[i]));
    return spread > 1e-9 ? [scaled, ...(values.some(Number.isNaN) ? [flag] : [])] : [];
  });
  return (each: number[]) => Float64Array.from(inputs, (input) => input(each));
}
