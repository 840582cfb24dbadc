import { range, shuffler } from "d3-array";
import type { Random } from "../random";

const LEARNING_RATE = 0.003;
const BATCH = 64;
const MAX_EPOCHS = 50;
const PATIENCE = 5;
export const HELD_OUT = 0.15;

export interface Network {
  /** Training changes them in place. */
  weights: Float64Array;
  /** One example's loss. Given `gradient`, it adds the loss's gradient to that. */
  loss(example: number, gradient?: Float64Array): number;
}

interface Training {
  /** The number of examples, which are in time order. The last ones are held out. */
  examples: number;
  random: Random;
  /** The largest allowed norm of a batch's gradient. */
  clip?: number;
  epochs?: number;
  onProgress?: (share: number) => void;
}

/** Adam with early stopping. It leaves the weights that did best on the held-out examples, and gives their loss. */
export function train(
  { weights, loss }: Network,
  { examples, random, clip = Infinity, epochs = MAX_EPOCHS, onProgress }: Training,
): number {
  const trainingSet = range(Math.floor(examples * (1 - HELD_OUT)));
  const heldOut = range(trainingSet.length, examples);
  const heldOutLoss = () => heldOut.reduce((sum, each) => sum + loss(each), 0) / heldOut.length;
  const step = adam(weights);
  const gradient = new Float64Array(weights.length);
  let best = { loss: heldOutLoss(), weights: weights.slice(), epoch: 0 };
  for (let epoch = 1; epoch <= Math.min(epochs, best.epoch + PATIENCE); epoch++) {
    shuffler(random)(trainingSet);
    for (let first = 0; first < trainingSet.length; first += BATCH) {
      const batch = trainingSet.slice(first, first + BATCH);
      gradient.fill(0);
      for (const example of batch) loss(example, gradient);
      const length = Math.sqrt(gradient.reduce((sum, each) => sum + each * each, 0));
      step(gradient, Math.min(1 / batch.length, clip / length || Infinity));
    }
    const now = heldOutLoss();
    if (now < best.loss) best = { loss: now, weights: weights.slice(), epoch };
    onProgress?.(epoch / epochs);
  }
  weights.set(best.weights);
  return best.loss;
}

/** After Kingma and Ba, with their constants. */
function adam(weights: Float64Array) {
  const [means, squares] = [0, 1].map(() => new Float64Array(weights.length));
  let steps = 0;
  return (gradient: Float64Array, scale: number) => {
    steps++;
    const [meanShare, squareShare] = [1 - 0.9 ** steps, 1 - 0.999 ** steps];
    for (let i = 0; i < weights.length; i++) {
      const slope = gradient[i] * scale;
      means[i] += 0.1 * (slope - means[i]);
      squares[i] += 0.001 * (slope * slope - squares[i]);
      weights[i] -=
        (LEARNING_RATE * means[i]) / meanShare / (Math.sqrt(squares[i] / squareShare) + 1e-8);
    }
  };
}

/** Fills one layer's weights, after Glorot and Bengio. */
export function initialise(layer: Float64Array, inputs: number, outputs: number, random: Random) {
  const reach = Math.sqrt(6 / (inputs + outputs));
  for (let i = 0; i < layer.length; i++) layer[i] = (2 * random() - 1) * reach;
}
